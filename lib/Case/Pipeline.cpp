#include "mlirfuzz/Case/Pipeline.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace mlirfuzz {

static constexpr size_t kMaxNesting = 32;

static constexpr std::pair<llvm::StringLiteral, Pipeline::Flag> kFlags[] = {
    {"allow-unregistered-dialect", Pipeline::AllowUnregistered},
    {"no-implicit-module", Pipeline::NoImplicitModule},
    {"mlir-print-op-generic", Pipeline::PrintGeneric},
    {"mlir-print-debuginfo", Pipeline::PrintLocations},
    {"emit-bytecode", Pipeline::EmitBytecode},
    {"verify-roundtrip", Pipeline::VerifyRoundTrip}};

/// Whether the flag has no bearing on what MLIR does to the IR.
static bool isDropped(StringRef name) {
  static constexpr llvm::StringLiteral prefixes[] = {
      "mlir-print-",         "mlir-elide-",           "mlir-timing",
      "mlir-pass-statistic", "mlir-pretty-",          "mlir-disable-threading",
      "mlir-use-nameloc",    "mlir-diagnostic-",      "verify-diagnostics",
      "split-input-file",    "output-split-",         "dump-pass-pipeline",
      "run-reproducer",      "emit-bytecode-version", "debug-only"};
  return name == "o" || name == "debug" ||
         llvm::any_of(prefixes,
                      [&](StringRef p) { return name.starts_with(p); });
}

static bool isName(StringRef name) {
  return !name.empty() && llvm::isAlnum(name[0]) &&
         llvm::all_of(name, [](char c) {
           return llvm::isAlnum(c) || c == '-' || c == '_' || c == '.';
         });
}

/// Splits at the spaces that are outside braces and quotes.
static Expected<std::vector<std::string>> splitOptions(StringRef text) {
  std::vector<std::string> options(1);
  int depth = 0;
  char quote = 0;
  for (char c : text) {
    if (llvm::isSpace(c))
      c = ' ';
    if (c == '\\' || !llvm::isPrint(c))
      return createStringError("pass options must be plain text without '\\'");
    if (c == '"' || c == '\'')
      quote = quote == c ? '\0' : quote ? quote : c;
    depth += (c == '{') - (c == '}');
    if (depth < 0)
      break;
    if (c == ' ' && !depth && !quote)
      options.emplace_back();
    else
      options.back() += c;
  }
  if (depth)
    return createStringError("unbalanced braces in pass options");
  llvm::erase(options, "");
  if (!options.empty() && StringRef(options.back()).ends_with(";"))
    return createStringError("pass options cannot end in ';'");
  return options;
}

static Error addStep(Pipeline &pipeline, StringRef name, StringRef options,
                     std::vector<std::string> nest) {
  if (!isName(name))
    return createStringError("'" + printable(name) + "' is not a pass name");
  if (!pipeline.steps.empty() && pipeline.isNested() == nest.empty())
    return createStringError(
        "-pass-pipeline cannot be combined with passes given as flags");
  Expected<std::vector<std::string>> split = splitOptions(options);
  if (!split)
    return split.takeError();
  pipeline.steps.push_back({name.str(), std::move(*split), std::move(nest)});
  return Error::success();
}

/// Parses `a,op(b{x=1},c)`, starting inside the ops of `nest`.
static Error parseTextual(StringRef text, std::vector<std::string> nest,
                          Pipeline &pipeline) {
  size_t outerDepth = nest.size();
  while (!(text = text.ltrim(" \t\r\n,")).empty()) {
    if (text.consume_front(")")) {
      if (nest.size() == outerDepth)
        return createStringError("unbalanced ')' in the pass pipeline");
      nest.pop_back();
      continue;
    }
    StringRef name =
        text.take_until([](char c) { return StringRef(",(){").contains(c); });
    text = text.drop_front(name.size());
    name = name.trim();
    if (text.consume_front("(")) {
      if (!isName(name))
        return createStringError("expected an op name before '('");
      if (nest.size() == kMaxNesting)
        return createStringError("the pass pipeline is nested deeper than " +
                                 Twine(kMaxNesting));
      nest.push_back(name.str());
      continue;
    }
    StringRef options;
    if (text.consume_front("{")) {
      int depth = 1;
      options = text.take_until(
          [&](char c) { return (depth += (c == '{') - (c == '}')) == 0; });
      if (depth)
        return createStringError("missing '}' in the pass pipeline");
      text = text.drop_front(options.size() + 1);
    }
    if (Error error = addStep(pipeline, name, options, nest))
      return error;
  }
  if (nest.size() != outerDepth)
    return createStringError("missing ')' in the pass pipeline");
  return Error::success();
}

/// Returns whether `flag`, without its dashes, is one of a translation's.
static bool addTranslationFlag(StringRef flag, Pipeline &pipeline) {
  StringRef name = flag.split('=').first;
  for (Format format : allFormats()) {
    const FormatInfo &info = infoOf(format);
    if (name == info.exporting.flag)
      pipeline.translation = format;
    else if (llvm::is_contained(info.importing.options, name) ||
             llvm::is_contained(info.exporting.options, name))
      pipeline.formatOptions.push_back(printable(flag));
    else if (name != info.importing.flag)
      continue;
    return true;
  }
  return false;
}

static Error parseFlags(StringRef text, Pipeline &pipeline) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  bool ended = false,
       inTranslate = text.split('|').first.contains("-translate ");
  for (size_t index = 0; index < words.size() && !ended; ++index) {
    StringRef word = words[index];
    if (word == "|" && index + 1 < words.size() && !pipeline.translation) {
      bool wasInTranslate = std::exchange(
          inTranslate,
          findArguments(words[index + 1], ToolCall::Translate).has_value());
      if (inTranslate ||
          (wasInTranslate && findArguments(words[index + 1], ToolCall::Opt)))
        continue;
    }
    if (word.starts_with("|") || word.starts_with("&") || word.starts_with("#"))
      break;
    ended = word.consume_back(";");
    if (!word.starts_with("-") || word.ltrim('-').split('=').first.empty())
      continue;
    auto [name, value] = word.ltrim('-').split('=');
    bool isOff = value == "0" || value.equals_insensitive("false");
    const auto *flag = llvm::find_if(
        kFlags, [name = name](auto &entry) { return entry.first == name; });
    if (flag != std::end(kFlags)) {
      pipeline.flags |= isOff ? 0 : flag->second;
    } else if (name == "verify-each") {
      pipeline.flags |= isOff ? Pipeline::NoVerifyEach : 0;
    } else if (name == "pass-pipeline" || name == "p") {
      if (!word.contains('=') && index + 1 < words.size())
        value = words[++index];
      // Before MLIR 16 the root op was left out.
      bool hasRoot = value.ltrim().starts_with("builtin.module") ||
                     value.ltrim().starts_with("any(") ||
                     text.contains("-no-implicit-module");
      std::vector<std::string> nest(hasRoot ? 0 : 1, "builtin.module");
      if (Error error = parseTextual(value, nest, pipeline))
        return error;
    } else if (!isDropped(name) &&
               !addTranslationFlag(word.ltrim('-'), pipeline)) {
      if (Error error = addStep(pipeline, name, value, {}))
        return error;
    }
  }
  return Error::success();
}

Expected<Pipeline> Pipeline::parse(StringRef text) {
  Pipeline pipeline;
  text = text.trim();
  bool isTextual = !text.empty() && llvm::isAlpha(text[0]);
  bool needsRoot = text.contains('(') && !text.starts_with("builtin.module") &&
                   !text.starts_with("any(");
  std::vector<std::string> nest(needsRoot ? 1 : 0, "builtin.module");
  if (Error error = isTextual ? parseTextual(text, nest, pipeline)
                              : parseFlags(text, pipeline))
    return error;
  return pipeline;
}

std::string Pipeline::textualPipeline() const {
  std::string text;
  ArrayRef<std::string> open;
  for (const PassStep &step : steps) {
    size_t common = std::mismatch(open.begin(), open.end(), step.nest.begin(),
                                  step.nest.end())
                        .first -
                    open.begin();
    text.append(open.size() - common, ')');
    if (!text.empty())
      text += ',';
    open = step.nest;
    for (const std::string &op : open.drop_front(common))
      text += op + "(";
    text += step.name;
    if (!step.options.empty())
      text += "{" + step.optionText() + "}";
  }
  return text.append(open.size(), ')');
}

std::vector<std::string> Pipeline::arguments() const {
  std::vector<std::string> words;
  for (const auto &[name, flag] : kFlags)
    if (has(flag))
      words.push_back("-" + name.str());
  if (has(NoVerifyEach))
    words.emplace_back("-verify-each=0");
  if (isNested()) {
    words.push_back("-pass-pipeline=" + textualPipeline());
    return words;
  }
  for (const PassStep &step : steps)
    words.push_back("-" + step.name + (step.options.empty() ? "" : "=") +
                    step.optionText());
  return words;
}

std::string Pipeline::str() const {
  std::vector<std::string> words = arguments();
  if (translation)
    words.push_back(("-" + infoOf(*translation).exporting.flag).str());
  for (const std::string &option : formatOptions)
    words.push_back("-" + option);
  return quoteFlags(words);
}

llvm::json::Value toJSON(const Pipeline &pipeline) { return pipeline.str(); }

bool fromJSON(const llvm::json::Value &value, Pipeline &out,
              llvm::json::Path path) {
  std::optional<StringRef> text = value.getAsString();
  if (text && !errorToBool(Pipeline::parse(*text).moveInto(out)))
    return true;
  path.report("expected a pipeline");
  return false;
}

} // namespace mlirfuzz
