// The status of a running campaign.

#ifndef MLIRFUZZ_REPORT_TERMINAL_H
#define MLIRFUZZ_REPORT_TERMINAL_H

#include "mlirfuzz/Campaign/Campaign.h"

namespace mlirfuzz {

/// Shows a running campaign: in place on a terminal, else as plain lines.
class StatusDisplay {
public:
  void show(const CampaignStatus &status);

private:
  size_t linesOnScreen = 0;
  double lastPlainLine = 0;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_TERMINAL_H
