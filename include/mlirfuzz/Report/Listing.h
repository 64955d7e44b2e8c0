// Findings on a terminal.

#ifndef MLIRFUZZ_REPORT_LISTING_H
#define MLIRFUZZ_REPORT_LISTING_H

#include "mlirfuzz/Report/Report.h"

namespace mlirfuzz {

struct ListOptions {
  /// A line for each member of a group too.
  bool showsMembers = false;
  /// Lines for findings that are dealt with too.
  bool showsClosed = false;
  /// Whether a long list has only one line for each pile.
  bool foldsPiles = true;
  size_t limit = SIZE_MAX;
};

/// One line for each group of `findings`, which are ranked, and their count.
void printFindings(raw_ostream &os, ArrayRef<Finding> findings,
                   const ListOptions &options);

/// All that is known of a finding. `related` are the members of its group.
void printFinding(raw_ostream &os, const ReportEntry &entry,
                  ArrayRef<const Finding *> related);

/// What follows the title: the facts, the source and the stack of a fault.
void printFault(raw_ostream &os, const Fault &fault);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_LISTING_H
