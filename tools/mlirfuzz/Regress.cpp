// mlirfuzz regress

#include "Commands.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlirfuzz {

static Status regress();
static Command command("regress",
                       "Replay a folder's findings; exit with 1 if one fails "
                       "that is not dealt with",
                       regress);
static cl::opt<std::string> root(cl::Positional, cl::Required, cl::sub(command),
                                 cl::desc("DIR"));
static cl::list<std::string> known("known", cl::sub(command),
                                   cl::value_desc("PATH"),
                                   cl::desc(kKnownHelp));

static Status regress() {
  TriageOptions options;
  options.jobs = coreCount();
  if (Error error = KnownFindings::read(known).moveInto(options.known))
    return error;
  Expected<Folder> folder = Folder::open(root);
  Expected<std::vector<Finding>> findings =
      folder ? folder->store().loadAll() : folder.takeError();
  if (!findings)
    return findings.takeError();
  auto states = mapWithTriagers(
      *folder, options, findings->size(),
      [&](Triager &triager, size_t index) -> Expected<std::string> {
        const Finding &finding = (*findings)[index];
        Expected<Recheck> result = triager.check(finding);
        if (!result)
          return result.takeError();
        if (result->state != "live")
          return result->state.str();
        return std::string(isExcuse(finding.status) ||
                                   options.known.excuses(finding.id)
                               ? "known"
                               : "FAILS");
      });
  if (!states)
    return states.takeError();
  for (auto [finding, state] : llvm::zip(*findings, *states))
    llvm::outs() << llvm::formatv("{0,-14}{1}  {2}\n", state, finding.id,
                                  printable(finding.title));
  size_t failures = llvm::count(*states, "FAILS");
  llvm::outs() << failures << " of " << states->size() << " findings fail\n";
  return failures > 0;
}

} // namespace mlirfuzz
