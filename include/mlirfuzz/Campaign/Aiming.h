// From the lines of a change to the code, the ops and the targets to aim at.

#ifndef MLIRFUZZ_CAMPAIGN_AIMING_H
#define MLIRFUZZ_CAMPAIGN_AIMING_H

#include "mlirfuzz/Campaign/Change.h"
#include "mlirfuzz/Engine/Aim.h"

namespace mlirfuzz {

struct ChangedLine {
  std::string path;
  unsigned number;
};

struct Aiming {
  Aim aim;
  /// Those that have code. The aim's edges refer to this list.
  std::vector<ChangedLine> lines;
  /// The sources in which the change is to more than comments, and yet to no
  /// line that has code with coverage.
  std::vector<std::string> withoutCode;
  /// The targets that may reach the change, the likeliest first.
  std::vector<std::string> targets;
};

Expected<Aiming> aimAt(const Change &change);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_AIMING_H
