// The HTML report, which docs/report.md describes.

#ifndef MLIRFUZZ_REPORT_PAGE_H
#define MLIRFUZZ_REPORT_PAGE_H

#include "mlirfuzz/Report/Report.h"

namespace mlirfuzz {

/// One page that needs nothing else. `entries` are in the order of their ranks,
/// and `reach` is from measureReach().
Expected<std::string> renderPage(ArrayRef<ReportEntry> entries,
                                 const llvm::json::Value &reach);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_PAGE_H
