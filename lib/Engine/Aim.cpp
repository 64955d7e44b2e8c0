#include "mlirfuzz/Engine/Aim.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Wire.h"

namespace mlirfuzz {

Error Aim::write(StringRef file) const {
  return writeFile(file, toWire(*this), Durability::Unsynced);
}

Expected<Aim> Aim::read(StringRef file) {
  Expected<std::string> bytes = readFile(file);
  if (!bytes)
    return bytes.takeError();
  return WireReader(*bytes).take<Aim>();
}

} // namespace mlirfuzz
