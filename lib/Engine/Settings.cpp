#include "mlirfuzz/Engine/Settings.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Internals/Versions.h"
#include "mlirfuzz/Support/Files.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlirfuzz {

static constexpr std::pair<llvm::StringLiteral, std::string Settings::*>
    kPlaces[] = {{"queue", &Settings::queue},
                 {"statistics", &Settings::statistics},
                 {"corpus", &Settings::corpus},
                 {"edges", &Settings::edges},
                 {"aim", &Settings::aim},
                 {"dropped-seeds", &Settings::droppedSeeds}};

Expected<Settings> Settings::parse(ArrayRef<const char *> arguments) {
  Settings settings;
  for (StringRef argument : arguments) {
    if (!argument.consume_front("--"))
      continue;
    auto [name, value] = argument.split('=');
    if (name == "seeds")
      settings.seeds.push_back(value.str());
    else if (name == "passes" || name == "pipeline") {
      if (Error error = name == "passes" ? settings.focus.addPasses(value)
                                         : settings.focus.setPipeline(value))
        return error;
    } else if (name == "dialects")
      llvm::append_range(settings.focus.dialects,
                         llvm::map_range(llvm::split(value, ','),
                                         std::mem_fn(&StringRef::str)));
    else if (name == "no-default-seeds")
      settings.defaultSeeds = false;
    else if (name == "no-feedback")
      settings.feedback = false;
    else if (name == "byte-mutation")
      settings.structured = false;
    else if (name == "count")
      settings.count = value.str();
    else if (name == "known")
      settings.known.push_back(value.str());
    else if (const auto *place = llvm::find_if(
                 kPlaces, [&](auto &entry) { return entry.first == name; });
             place != std::end(kPlaces))
      settings.*place->second = value.str();
    else if (!name.empty() && name != "help")
      return createStringError(
          "unknown option --" + name +
          "; libFuzzer's flags take one dash (see -help=1)");
  }
  return settings;
}

std::vector<std::string> Settings::arguments() const {
  std::vector<std::string> words;
  auto add = [&](bool wanted, const std::string &word) {
    if (wanted)
      words.push_back("--" + word);
  };
  for (const std::string &path : seeds)
    add(true, "seeds=" + path);
  llvm::append_range(words, focus.passArguments());
  add(!focus.dialects.empty(), "dialects=" + llvm::join(focus.dialects, ","));
  add(!defaultSeeds, "no-default-seeds");
  add(!feedback, "no-feedback");
  add(!structured, "byte-mutation");
  for (auto [name, place] : kPlaces)
    add(isWorker(), name.str() + "=" + this->*place);
  return words;
}

Error Settings::check() const {
  for (const std::string &path : seeds)
    if (Error error = listFiles(path).takeError())
      return createStringError("--seeds: " + toString(std::move(error)));
  for (const PassStep &step :
       focus.pipeline ? focus.pipeline->steps : focus.steps) {
    if (Error error = PassCatalog::get().check(step))
      return error;
    if (!step.options.empty() && instantiate(step).empty())
      return createStringError("the pass '" + step.name +
                               "' does not take the options '" +
                               step.optionText() + "'");
  }
  auto dialects = dialectNamesIn(projectRegistry());
  for (const std::string &dialect : focus.dialects)
    if (!llvm::is_contained(dialects, dialect))
      return createStringError("unknown dialect '" + dialect +
                               "'; the dialects are " +
                               llvm::join(dialects, ", "));
  return Error::success();
}

} // namespace mlirfuzz
