#include "mlirfuzz/Case/Case.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

Format detectFormat(StringRef bytes) {
  if (bytes.starts_with("ML\xefR"))
    return Format::Bytecode;
  if (bytes.starts_with("\x03\x02\x23\x07") ||
      bytes.starts_with("\x07\x23\x02\x03"))
    return Format::SPIRV;
  return Format::Text;
}

StringRef extensionOf(Format format) {
  switch (format) {
  case Format::Text:
    return ".mlir";
  case Format::Bytecode:
    return ".mlirbc";
  case Format::SPIRV:
    return ".spv";
  }
  llvm_unreachable("unknown format");
}

std::optional<StringRef> findOptArguments(StringRef command) {
  for (StringRef rest = command; !rest.empty();) {
    auto [word, after] = llvm::getToken(rest, " \t`");
    StringRef program = word.rsplit('/').second;
    program = program.empty() ? word : program;
    program.consume_back(".exe");
    // Distributions add the version: mlir-opt-19.
    if (!program.starts_with("-") &&
        program.rtrim("0123456789").rtrim('-').ends_with("-opt"))
      return after;
    rest = after;
  }
  return std::nullopt;
}

std::pair<StringRef, StringRef> splitRunLine(StringRef text) {
  auto [line, rest] = text.split('\n');
  if (line.consume_front("//") && line.ltrim().starts_with("RUN:"))
    if (std::optional<StringRef> arguments = findOptArguments(line))
      return {*arguments, rest};
  return {"", text};
}

Expected<Case> Case::decode(StringRef bytes, Format format) {
  if (format != Format::Text)
    return Case{format, {}, bytes.str()};
  auto [flags, body] = splitRunLine(bytes);
  // The leading word makes parse() take this for flags.
  Expected<Pipeline> pipeline = Pipeline::parse(("%s " + flags).str());
  if (!pipeline)
    return pipeline.takeError();
  return Case{format, std::move(*pipeline), body.str()};
}

std::string optName() {
  return shellQuote(llvm::sys::path::filename(stockOptPath()));
}

static std::string optCommand(StringRef file, const Pipeline &pipeline) {
  return StringRef((optName() + " " + file + " " + pipeline.str()).str())
      .rtrim()
      .str();
}

std::string Case::encode() const {
  if (format != Format::Text)
    return body;
  return "// RUN: " + optCommand("%s", pipeline) + "\n" + body;
}

std::string Case::command(StringRef file) const {
  if (format == Format::SPIRV)
    return "mlir-translate --deserialize-spirv " + shellQuote(file);
  return optCommand(shellQuote(file), pipeline);
}

std::string Case::pack() const {
  return static_cast<char>(format) + pipeline.str() + "\n" + body;
}

Case Case::unpack(StringRef bytes) {
  auto [flags, body] = bytes.drop_front().split('\n');
  return {static_cast<Format>(bytes[0]), llvm::cantFail(Pipeline::parse(flags)),
          body.str()};
}

} // namespace mlirfuzz
