#include "mlirfuzz/Campaign/Retest.h"

#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

/// A fix may cover the reduced case and miss the original, so both count.
static void addFindings(const Store &store, bool isGiven,
                        std::vector<Retest> &all) {
  for (const Finding &finding : store.loadAll()) {
    Retest &one = all.emplace_back(finding.id, isGiven);
    for (Store::Which which : {Store::Reduced, Store::Original}) {
      if (which == Store::Reduced && !finding.reduced.isDone)
        continue;
      std::optional<Case> testCase = store.loadCase(finding, which);
      if (testCase && store.isIntact(finding, which, *testCase))
        one.cases.push_back(std::move(*testCase));
      else
        one.after = "its stored case is damaged or has been edited";
    }
  }
}

static Error addPath(const std::string &path, std::vector<Retest> &all) {
  if (Folder::isCampaign(path)) {
    addFindings(Store(path), /*isGiven=*/true, all);
    return Folder::open(path).takeError();
  }
  Expected<std::vector<std::string>> files = findInputFiles(path);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files)
    for (Input &input : readCrashFile(file, std::nullopt)) {
      Retest &one = all.emplace_back(input.label, /*isGiven=*/true);
      one.after = printable(input.problem);
      if (input.testCase) {
        input.testCase->pipeline =
            joinPasses(input.testCase->pipeline, input.laterSteps);
        one.cases.push_back(std::move(*input.testCase));
      }
    }
  return Error::success();
}

/// The verdict on a finding is that on the case that says the worst of the
/// change.
static size_t severity(Comparison::State state) {
  static constexpr Comparison::State order[] = {
      Comparison::NotCompared, Comparison::FailsNeither,  Comparison::Fixed,
      Comparison::NotChecked,  Comparison::NotComparable, Comparison::Unsteady,
      Comparison::Old,         Comparison::Introduced};
  return llvm::find(order, state) - order;
}

static Expected<Retest> judge(Retest one, Triager &triager,
                              const Store &store) {
  if (!one.after.empty())
    one.comparison.state = Comparison::NotChecked;
  std::string idFixed;
  for (const Case &testCase : one.cases) {
    Replay here = triager.getReplayer().replay(testCase);
    Comparison result = triager.getComparer().compare(testCase, here);
    // This build has refused the case, or lacks its pass.
    if (!here.hasRun())
      result.state = Comparison::NotChecked;
    if (result.state == Comparison::Fixed)
      idFixed = result.idBefore;
    if (severity(result.state) > severity(one.comparison.state))
      std::tie(one.comparison, one.after) = std::pair(result, here.summary());
    if (result.isIntroduced() && one.isGiven)
      if (Error error = triager.admit(testCase, {one.label}).takeError())
        return error;
    if (here.fault)
      break;
  }
  if (!idFixed.empty() && one.comparison.state == Comparison::Old &&
      one.comparison.idBefore == idFixed)
    one.comparison.state = Comparison::Unfixed;
  if (one.isGiven)
    return one;
  if (Error error = store.update(one.label, [&](Finding &stored) {
        // A fault that only an earlier form of the change had is gone for good.
        if (stored.comparison.isIntroduced() &&
            one.comparison.state == Comparison::FailsNeither) {
          Recheck{Recheck::Fixed, one.after}.applyTo(stored);
          one.comparison = {Comparison::Fixed, stored.fault.title};
        } else if (one.comparison.isIntroduced()) {
          Recheck{Recheck::Live}.applyTo(stored);
        }
        stored.comparison = one.comparison;
      }))
    return error;
  return one;
}

Expected<std::vector<Retest>> retest(const Folder &folder,
                                     ArrayRef<std::string> paths,
                                     const TriageOptions &options) {
  std::vector<Retest> all;
  addFindings(folder.store(), /*isGiven=*/false, all);
  for (const std::string &path : paths)
    if (Error error = llvm::sys::fs::equivalent(path, folder.path())
                          ? Error::success()
                          : addPath(path, all))
      return error;
  return mapWithTriagers<Retest>(
      folder, options, all.size(), "Comparing known faults",
      [&](Triager &triager, size_t index) {
        return judge(all[index], triager, folder.store());
      });
}

} // namespace mlirfuzz
