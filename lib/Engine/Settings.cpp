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
    else if (name == "passes" || name == "dialects")
      for (StringRef item : llvm::split(value, ','))
        (name == "passes" ? settings.focus.passes : settings.focus.dialects)
            .push_back(item.str());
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
  add(!focus.passes.empty(), "passes=" + llvm::join(focus.passes, ","));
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
  for (const std::string &pass : focus.passes)
    if (Error error = PassCatalog::get().check(PassStep{pass}))
      return error;
  auto dialects = dialectNamesIn(projectRegistry());
  for (const std::string &dialect : focus.dialects)
    if (!llvm::is_contained(dialects, dialect))
      return createStringError("unknown dialect '" + dialect +
                               "'; the dialects are " +
                               llvm::join(dialects, ", "));
  return Error::success();
}

} // namespace mlirfuzz
