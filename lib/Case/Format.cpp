#include "mlirfuzz/Case/Format.h"

namespace mlirfuzz {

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

std::optional<Format> detectAssembly(StringRef text) {
  return findFormat([&](const FormatInfo &info) {
    return info.assembly && info.assembly->detect(text);
  });
}

} // namespace mlirfuzz
