#include "mlirfuzz/Support/CppName.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlirfuzz {

int bracketChange(char c) {
  return StringRef("<([{").contains(c) - StringRef(">)]}").contains(c);
}

/// LLVM's demangler gives up on nested generic lambdas. The name of the
/// function around them is at the start, as parts that each begin with their
/// length.
static std::string outerName(StringRef mangled) {
  SmallVector<StringRef> parts;
  mangled = mangled.ltrim("_ZNKL");
  for (size_t size = 0; !mangled.consumeInteger(10, size);
       mangled = mangled.substr(size).ltrim('L'))
    if (!mangled.starts_with("_GLOBAL__N"))
      parts.push_back(mangled.take_front(size));
  return llvm::join(parts, "::");
}

std::string bareName(StringRef name) {
  if (name.starts_with("_Z"))
    return outerName(name);
  std::string text = replaceAll(name, "(anonymous namespace)::", ""), bare;
  int depth = 0;
  for (StringRef rest = text; !rest.empty();) {
    if (rest.starts_with("operator") &&
        !llvm::isAlnum(rest.drop_front(8).str()[0])) {
      size_t size = rest.starts_with("operator()") ? 10 : rest.find('(');
      if (!depth)
        return StringRef(bare + rest.take_front(size).str())
            .split(" <")
            .first.str();
      rest = rest.substr(size);
      continue;
    }
    if (!depth && (rest.starts_with("::'lambda") || rest.starts_with("::$_") ||
                   rest.starts_with("::{lambda")))
      break;
    if (!depth && (rest.consume_front(" const") || rest.consume_front(" &")))
      continue;
    int change = bracketChange(rest[0]);
    if (!depth && rest[0] == ' ' && !rest.starts_with(" [") &&
        !rest.starts_with(" ("))
      bare.clear(); // That was the return type.
    else if (!depth && !change && !StringRef(" &*").contains(rest[0]))
      bare += rest[0];
    depth = std::max(0, depth + change);
    rest = rest.drop_front();
  }
  return bare;
}

} // namespace mlirfuzz
