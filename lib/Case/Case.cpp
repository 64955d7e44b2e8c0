#include "mlirfuzz/Case/Case.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

std::pair<StringRef, StringRef> splitRunLine(StringRef text) {
  auto [line, rest] = text.split('\n');
  if (line.consume_front("//") && line.ltrim().starts_with("RUN:"))
    if (std::optional<StringRef> arguments = findArguments(line, ToolCall::Opt))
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

std::string Case::encode() const {
  if (format != Format::Text)
    return body;
  return "// RUN: " + toShell(commandLine(), "%s") + "\n" + body;
}

CommandLine Case::commandLine() const {
  const FormatInfo &info = infoOf(format);
  CommandLine calls;
  if (!info.isReadByOpt())
    calls.push_back(ToolCall::importing(format));
  if (info.isReadByOpt() || !pipeline.arguments().empty()) {
    // The passes run on the op that the import gives.
    Pipeline passes = pipeline;
    passes.flags |= info.rootOp.empty() ? 0 : Pipeline::NoImplicitModule;
    calls.push_back({ToolCall::Opt, passes.arguments()});
  }
  if (pipeline.translation)
    calls.push_back(ToolCall::exporting(*pipeline.translation));
  return calls;
}

std::string Case::pack() const {
  return static_cast<char>(format) + pipeline.str() + "\n" + body;
}

Expected<Case> Case::unpack(StringRef bytes) {
  if (!bytes.contains('\n') ||
      static_cast<uint8_t>(bytes[0]) >= allFormats().size())
    return createStringError("it holds no case");
  auto [flags, body] = bytes.drop_front().split('\n');
  Expected<Pipeline> pipeline = Pipeline::parse(flags);
  if (!pipeline)
    return pipeline.takeError();
  return Case{static_cast<Format>(bytes[0]), std::move(*pipeline), body.str()};
}

std::string Case::digest() const {
  std::string content = pipeline.str() + "\n";
  if (format != Format::Text)
    return shortHash(content + body);
  for (const Token &token : tokenize(body))
    content += (token.text.rtrim('\r') + " ").str();
  return shortHash(content);
}

} // namespace mlirfuzz
