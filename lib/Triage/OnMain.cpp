#include "mlirfuzz/Triage/OnMain.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(OnMain::State) {
  static constexpr StringRef names[] = {
      "not-checked",     "live", "fixed", "rejected", "no-longer-parses",
      "needs-assertions"};
  return names;
}

StringRef OnMain::tag() const {
  static constexpr StringRef tags[] = {"not checked on main",
                                       "live on main",
                                       "fixed on main",
                                       "rejected by main",
                                       "no longer parses on main",
                                       "needs assertions to tell on main"};
  return tags[state];
}

std::string OnMain::summary() const {
  if (revision.empty())
    return "mlirfuzz has not looked whether it is on main";
  StringRef commit = revision;
  commit.consume_front("main ");
  return (tag() + " (" + commit + ")" + (detail.empty() ? "" : ": ") + detail)
      .str();
}

} // namespace mlirfuzz
