#include "mlirfuzz/Internals/OpDefinitions.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"

namespace json = llvm::json;

namespace mlirfuzz {

// NOLINTBEGIN(misc-use-internal-linkage): llvm::json finds these by lookup.
bool fromJSON(const json::Value &value, ValueDefinition &out, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("constraint", out.constraint) &&
         mapper.map("optional", out.isOptional) &&
         mapper.map("variadic", out.isVariadic);
}

bool fromJSON(const json::Value &value, AttributeDefinition &out,
              json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("name", out.name) &&
         mapper.map("constraint", out.constraint) &&
         mapper.map("optional", out.isOptional) &&
         mapper.map("examples", out.examples);
}

bool fromJSON(const json::Value &value, OpDefinition &out, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("class", out.cppClass) &&
         mapper.map("operands", out.operands) &&
         mapper.map("results", out.results) &&
         mapper.map("attributes", out.attributes) &&
         mapper.map("regions", out.regions) &&
         mapper.map("successors", out.successors) &&
         mapper.map("terminator", out.terminator) &&
         mapper.map("parents", out.parents);
}
// NOLINTEND(misc-use-internal-linkage)

Error OpDefinitions::read(StringRef path) {
  Expected<json::Value> value = readJSON(path);
  if (!value)
    return value.takeError();
  json::Path::Root root(path);
  json::ObjectMapper mapper(*value, root);
  std::map<std::string, OpDefinition> definitions;
  std::vector<std::vector<std::string>> enums;
  std::vector<std::string> plain;
  if (!mapper || !mapper.map("ops", definitions) ||
      !mapper.map("enums", enums) || !mapper.map("types", plain))
    return root.getError();
  for (auto &[name, definition] : definitions) {
    auto entry = ops.insert_or_assign(name, std::move(definition)).first;
    classes[entry->second.cppClass] = entry->first();
  }
  for (const std::vector<std::string> &cases : enums)
    for (const std::string &keyword : cases)
      if (siblings[keyword].size() < 64)
        llvm::append_range(siblings[keyword], ArrayRef(cases).take_front(64));
  llvm::append_range(types, plain);
  return Error::success();
}

const OpDefinitions &OpDefinitions::get() {
  static const OpDefinitions definitions = [] {
    OpDefinitions all;
    for (const std::string &file :
         listFolder(installedPath("share/mlirfuzz/ops")))
      if (Error error = all.read(file))
        exitOnError(std::move(error));
    return all;
  }();
  return definitions;
}

const OpDefinition *OpDefinitions::lookup(StringRef op) const {
  auto found = ops.find(op);
  return found == ops.end() ? nullptr : &found->second;
}

ArrayRef<std::string> OpDefinitions::siblingsOf(StringRef keyword) const {
  auto found = siblings.find(keyword);
  return found == siblings.end() ? ArrayRef<std::string>()
                                 : ArrayRef(found->second);
}

std::vector<StringRef> OpDefinitions::keywords() const {
  std::vector<StringRef> all(siblings.keys().begin(), siblings.keys().end());
  llvm::sort(all);
  return all;
}

} // namespace mlirfuzz
