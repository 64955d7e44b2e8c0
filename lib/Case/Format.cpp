#include "mlirfuzz/Case/Format.h"

namespace mlirfuzz {

static std::optional<StringRef> findValue(ArrayRef<std::string> given,
                                          StringRef key) {
  for (StringRef option : llvm::reverse(given))
    if (option.split('=').first == key)
      return option.split('=').second;
  return std::nullopt;
}

bool isOff(StringRef value) {
  return value == "0" || value.equals_insensitive("false");
}

StringRef FormatOptions::valueOf(StringRef key) const {
  return findValue(given, key).value_or("");
}

bool FormatOptions::isOn(StringRef key, bool byDefault) const {
  std::optional<StringRef> value = findValue(given, key);
  return value ? !isOff(*value) : byDefault;
}

ArrayRef<Format> allFormats() {
  static constexpr Format formats[] = {
#define FORMAT(NAME) Format::NAME,
#include "mlirfuzz/Case/Formats.def"
  };
  return formats;
}

const FormatInfo &infoOf(Format format) {
  static const FormatInfo table[] = {
#define FORMAT(NAME) describe##NAME(),
#include "mlirfuzz/Case/Formats.def"
  };
  return table[static_cast<size_t>(format)];
}

std::optional<Format> findFormat(function_ref<bool(const FormatInfo &)> suits) {
  for (Format format : allFormats())
    if (suits(infoOf(format)))
      return format;
  return std::nullopt;
}

Format detectFormat(StringRef bytes) {
  return findFormat([&](const FormatInfo &info) {
           return info.detect && info.detect(bytes);
         })
      .value_or(Format::Text);
}

Format formatAsReadBy(Format format, StringRef bytes) {
  auto sharesReader = [&](const FormatInfo &info) {
    return info.sharesReaderWith(infoOf(format));
  };
  Format announced = detectFormat(bytes);
  return sharesReader(infoOf(announced)) ? announced
                                         : *findFormat(sharesReader);
}

std::optional<Written>
writeWith(function_ref<mlir::LogicalResult(raw_ostream &)> print) {
  Written written;
  llvm::raw_string_ostream os(written.bytes);
  return succeeded(print(os)) ? std::optional(std::move(written))
                              : std::nullopt;
}

std::optional<Format> detectAssembly(StringRef text) {
  return findFormat([&](const FormatInfo &info) {
    return info.assembly && info.assembly->detect(text);
  });
}

std::optional<Format> formatOfFolder(StringRef file) {
#define FORMAT(NAME)                                                           \
  if (file.contains("/Target/" #NAME "/"))                                     \
    return Format::NAME;
#include "mlirfuzz/Case/Formats.def"
  return std::nullopt;
}

} // namespace mlirfuzz
