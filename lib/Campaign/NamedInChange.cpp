#include "NamedInChange.h"

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Internals/OpDefinitions.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace mlirfuzz {

/// Whether `code` has the identifier `name`, other than to create such an op.
static bool mentions(StringRef code, StringRef name) {
  auto isOfName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  for (size_t at = code.find(name); at != StringRef::npos;
       at = code.find(name, at + 1)) {
    StringRef rest = code.drop_front(at + name.size());
    if (!(at && isOfName(code[at - 1])) && rest.take_while(isOfName).empty() &&
        !rest.starts_with("::create"))
      return true;
  }
  return false;
}

/// Many dialects have an AddOp. The namespace or the file's folder says which.
static std::set<std::string> opsIn(StringRef code,
                                   const std::set<std::string> &dialects) {
  std::map<StringRef, std::array<std::vector<std::string>, 3>> byClass;
  for (const auto &[op, definition] : OpDefinitions::get().all()) {
    auto [scope, name] = StringRef(definition.cppClass).rsplit("::");
    if (name.empty() || !mentions(code, name))
      continue;
    StringRef qualified =
        StringRef(definition.cppClass).substr(scope.rfind(':') + 1);
    byClass[name][mentions(code, qualified)                      ? 0
                  : dialects.contains(op.split('.').first.str()) ? 1
                                                                 : 2]
        .push_back(op.str());
  }
  std::set<std::string> ops;
  for (const auto &[name, ranks] : byClass)
    ops.insert_range(
        *llvm::find_if(ranks, [](auto &rank) { return !rank.empty(); }));
  return ops;
}

/// General code names no op, but the interfaces that it goes by.
static std::set<std::string> opsWithInterfacesIn(StringRef code) {
  // An interface that more ops have says little.
  constexpr size_t most = 60;
  std::set<StringRef> names;
  for (size_t end = 0;
       (end = code.find("Interface", end + 1)) != StringRef::npos;) {
    size_t start = end;
    while (start && (llvm::isAlnum(code[start - 1]) ||
                     StringRef(":_").contains(code[start - 1])))
      --start;
    StringRef name = code.slice(start, end + strlen("Interface")).ltrim(':');
    name.consume_front("mlir::");
    names.insert(name);
  }
  std::set<std::string> ops;
  if (names.empty())
    return ops;
  Workspace workspace(Workspace::Mode::Reused);
  for (StringRef name : names) {
    mlir::TypeID interface = typeIDOfClass("mlir::" + name.str());
    std::set<std::string> with;
    for (mlir::RegisteredOperationName op :
         workspace.context().getRegisteredOperations())
      if (op.hasInterface(interface))
        with.emplace(op.getStringRef());
    if (with.size() <= most)
      ops.merge(with);
  }
  return ops;
}

/// Passes run nearly all code. Other targets are worth their time only for what
/// passes run rarely or never: readers, writers, and verifiers on invalid IR.
static std::set<std::string> targetsFor(StringRef file, StringRef code) {
  std::set<std::string> targets;
  if (std::optional<Format> format = formatOfFolder(file)) {
    for (StringRef target :
         {infoOf(*format).importing.target, infoOf(*format).exporting.target})
      targets.emplace(target);

    return targets;
  }
  targets.insert({"passes", "wrong-code"});
  auto has = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(words,
                        [&](StringRef word) { return code.contains(word); });
  };
  if (has({"Parser", "Printer", "Lexer"}))
    targets.emplace("parser");
  if (has({"Bytecode"}))
    targets.insert({"bytecode", "verifier"});
  if (has({"erify"}) || !has({"Transforms/", "Conversion/", "Rewriter",
                              "OpFoldResult", "::fold(", "runOnOperation"}))
    targets.emplace("verifier");
  return targets;
}

void NamedInChange::add(StringRef file, StringRef code) {
  // Such as Dialect/Tosa/Transforms/TosaInferShapes.cpp, or
  // Conversion/MathToLLVM/.
  std::set<std::string> folders, ofFile;
  for (StringRef folder : llvm::split(path::parent_path(file), '/'))
    folders.insert(lettersOf(
        folder.split("To").first.empty() ? folder : folder.split("To").first));
  for (StringRef op : OpDefinitions::get().all().keys())
    if (StringRef dialect = op.split('.').first;
        folders.contains(lettersOf(dialect)))
      ofFile.emplace(dialect);
  std::set<std::string> named = opsIn(code, ofFile);
  ops.merge(named.empty() ? opsWithInterfacesIn(code) : named);
  dialects.merge(ofFile);

  std::string stem = lettersOf(path::stem(file));
  for (const PassEntry &pass : PassCatalog::get().passes())
    if (std::string name = lettersOf(pass.name);
        name.ends_with(stem) || stem.starts_with(name))
      passes.insert(pass.name);
  namedTargets.merge(targetsFor(file, code));
}

std::vector<std::string>
NamedInChange::targets(std::vector<std::string> available) const {
  // Nothing is known of a project's own targets.
  std::vector<std::string> chosen = available;
  llvm::erase_if(chosen, [&](const std::string &name) {
    return !namedTargets.contains(name);
  });
  if (chosen.empty())
    return available;
  std::ranges::stable_partition(
      chosen, [](StringRef name) { return findTarget(name)->passesUnderTest; });
  return chosen;
}

} // namespace mlirfuzz
