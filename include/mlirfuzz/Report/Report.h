// The findings of a folder, for those who take them over.

#ifndef MLIRFUZZ_REPORT_REPORT_H
#define MLIRFUZZ_REPORT_REPORT_H

#include "mlirfuzz/Campaign/Folder.h"

namespace mlirfuzz {

/// A finding with the texts that every form of report shows.
struct ReportEntry {
  Finding finding;
  /// The name of the reduced case's file, and its contents for people.
  std::string file, reproducer;
  std::string command, stack;
  /// What the command needs to show the fault; empty if a release build does.
  std::string caveat;
  /// The stand-alone test of wrong code.
  std::string test;
  /// Whether `reproducer` is a command that writes the file.
  bool isEncoded = false;

  /// What is damaged stays empty.
  static ReportEntry load(const Store &store, Finding finding);
};

/// Whether it is on main, as a sentence; empty for a project that has named no
/// main of its own.
std::string describeMain(const Finding &finding);

/// A few words each, such as "crashes stock 5/5" and "flaky".
std::vector<std::string> tagsOf(const Finding &finding);

/// An issue for MLIR's tracker. `related` are the others of its group.
std::string renderMarkdown(const ReportEntry &entry,
                           ArrayRef<const Finding *> related);

/// The folder's history, and its coverage by library, file, dialect, op and
/// pass.
llvm::json::Value measureReach(const Folder &folder,
                               ArrayRef<Finding> findings);

/// A SARIF 2.1.0 log.
llvm::json::Value renderSARIF(ArrayRef<Finding> findings);

/// Writes each finding's rank and report.md, and the files of the folder's
/// report. Returns the ranked findings.
Expected<std::vector<Finding>> writeReports(const Folder &folder);

} // namespace mlirfuzz

#endif // MLIRFUZZ_REPORT_REPORT_H
