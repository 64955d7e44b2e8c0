#include "mlirfuzz/Case/Case.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

std::pair<StringRef, StringRef> splitRunLine(StringRef text, Format format) {
  auto [line, rest] = text.split('\n');
  if (line.consume_front(infoOf(format).comment) &&
      (line = line.ltrim()).consume_front("RUN:")) {
    // What comes before the first of our tools, such as `not --crash`, is not
    // for them.
    for (StringRef word : llvm::split(line, ' '))
      if (toolNamed(word))
        return {line.substr(word.begin() - line.begin()), rest};
  }
  return {"", text};
}

Expected<Case> Case::decode(StringRef bytes, Format format) {
  if (!infoOf(format).isText())
    return Case{format, {}, bytes.str()};
  auto [flags, body] = splitRunLine(bytes, format);
  // The leading word makes parse() take this for flags.
  Expected<Pipeline> pipeline = Pipeline::parse(("%s " + flags).str());
  if (!pipeline)
    return pipeline.takeError();
  return Case{format, std::move(*pipeline), body.str()};
}

std::string Case::encode() const {
  if (!infoOf(format).isText())
    return body;
  return infoOf(format).comment.str() +
         " RUN: " + toShell(commandLine(), "%s") + "\n" + body;
}

const Translation *Case::soleTranslation() const {
  // These are the flags that mlir-translate has too.
  constexpr unsigned shared = Pipeline::AllowUnregistered |
                              Pipeline::NoImplicitModule |
                              Pipeline::PrintGeneric | Pipeline::PrintLocations;
  const FormatInfo &info = infoOf(format);
  if (!pipeline.steps.empty() || (pipeline.flags & ~shared) ||
      info.isReadByOpt() != pipeline.translation.has_value())
    return nullptr;
  return info.isReadByOpt() ? &infoOf(*pipeline.translation).exporting
                            : &info.importing;
}

CommandLine Case::commandLine() const {
  auto translating = [&](const Translation &translation,
                         const Pipeline &shared) {
    ToolCall call = ToolCall::translating(translation, pipeline.formatOptions);
    llvm::append_range(call.arguments, shared.arguments());
    return call;
  };
  if (const Translation *translation = soleTranslation())
    return {translating(*translation, pipeline)};
  const FormatInfo &info = infoOf(format);
  CommandLine calls;
  if (!info.isReadByOpt())
    calls.push_back(translating(info.importing, {}));
  // The passes run on the op that the import gives.
  Pipeline passes = pipeline;
  passes.flags |= info.rootOp.empty() ? 0 : Pipeline::NoImplicitModule;
  calls.push_back({ToolCall::Opt, passes.arguments()});
  if (pipeline.translation)
    calls.push_back(translating(infoOf(*pipeline.translation).exporting,
                                {{},
                                 passes.flags & (Pipeline::AllowUnregistered |
                                                 Pipeline::NoImplicitModule)}));
  return calls;
}

std::string Case::pack() const {
  return static_cast<char>(format) + pipeline.str() + "\n" + body;
}

Expected<Case> Case::unpack(StringRef bytes) {
  if (!bytes.contains('\n') ||
      static_cast<uint8_t>(bytes[0]) >= allFormats().size() ||
      !infoOf(static_cast<Format>(bytes[0])).read)
    return createStringError("it holds no case");
  auto [flags, body] = bytes.drop_front().split('\n');
  Expected<Pipeline> pipeline = Pipeline::parse(flags);
  if (!pipeline)
    return pipeline.takeError();
  return Case{static_cast<Format>(bytes[0]), std::move(*pipeline), body.str()};
}

std::string Case::digest() const {
  std::string content = pipeline.str() + "\n";
  if (!infoOf(format).isText())
    return shortHash(content + body);
  for (const Token &token : tokenize(body))
    content += (token.text.rtrim('\r') + " ").str();
  return shortHash(content);
}

} // namespace mlirfuzz
