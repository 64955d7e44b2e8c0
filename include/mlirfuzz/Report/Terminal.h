// What the commands print for people.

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

/// One line for each group of `findings`, which are ranked, up to `limit`.
/// With `all`, also one for each member, and for findings that are dealt with.
void printFindings(raw_ostream &os, ArrayRef<Finding> findings, bool all,
                   size_t limit = SIZE_MAX);

/// What follows the title: the facts, the source and the stack of a fault.
void printFault(raw_ostream &os, const Fault &fault);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_TERMINAL_H
