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

/// What these flags ask for is done anyway, or before a case is made.
static constexpr llvm::StringLiteral kMetElsewhere[] = {
    "", "mlir-disable-threading", "split-input-file", "run-reproducer"};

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

Expected<Pipeline> Pipeline::fromFlags(ArrayRef<std::string> flags,
                                       std::vector<LeftOut> &leftOut) {
  Pipeline pipeline;
  std::optional<StringRef> textual;
  for (StringRef word : flags) {
    word = word.ltrim('-');
    auto [name, value] = word.split('=');
    const auto *flag =
        llvm::find_if(kFlags, [&](auto &entry) { return entry.first == name; });
    if (flag != std::end(kFlags)) {
      pipeline.flags |= isOff(value) ? 0 : flag->second;
    } else if (name == "verify-each") {
      pipeline.flags |= isOff(value) ? NoVerifyEach : 0;
    } else if (name == "pass-pipeline" || name == "p") {
      if (std::exchange(textual, value.ltrim()))
        return createStringError("-pass-pipeline is given twice");
    } else if (isOutputOption(name)) {
      pipeline.outputOptions.push_back(printable(word));
    } else if (std::optional<LeftOut> item = leaveOutFlag(name, value)) {
      leftOut.push_back(std::move(*item));
    } else if (!llvm::is_contained(kMetElsewhere, name) &&
               !addTranslationFlag(word, pipeline)) {
      if (Error error = addStep(pipeline, name, value, {}))
        return error;
    }
  }
  if (!textual)
    return pipeline;
  // Before MLIR 16 the root op was left out.
  bool hasRoot = textual->starts_with("builtin.module") ||
                 textual->starts_with("any(") || pipeline.has(NoImplicitModule);
  std::vector<std::string> nest(hasRoot ? 0 : 1, "builtin.module");
  if (Error error = parseTextual(*textual, nest, pipeline))
    return error;
  return pipeline;
}

/// The flags in `text`, as far as they are those of one case.
static std::vector<std::string> findFlags(StringRef text,
                                          std::vector<LeftOut> &leftOut) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> tokens;
  llvm::cl::TokenizeGNUCommandLine(text, saver, tokens);
  std::vector<std::string> flags,
      words = joinValuesToFlags(
          std::vector<std::string>(tokens.begin(), tokens.end()));
  bool inTranslate = text.split('|').first.contains("-translate ");
  size_t index = 0;
  for (bool ended = false; index < words.size() && !ended; ++index) {
    StringRef word = words[index];
    if (word == "|" && index + 1 < words.size()) {
      std::optional<ToolCall::Tool> next = toolNamed(words[index + 1]);
      bool hasExport = llvm::any_of(flags, [](StringRef flag) {
        return findFormat([&](const FormatInfo &info) {
          return flag.ltrim('-') == info.exporting.flag;
        });
      });
      if (next && !hasExport && inTranslate != (next == ToolCall::Translate)) {
        inTranslate = !inTranslate;
        continue;
      }
    }
    if (word.starts_with("|") || word.starts_with("&") || word.starts_with("#"))
      break;
    ended = word.consume_back(";");
    if (word.starts_with("-") && !word.ltrim('-').split('=').first.empty())
      flags.push_back(word.str());
  }
  if (index < words.size())
    leftOut.push_back(
        {llvm::join(ArrayRef(words).drop_front(index), " "),
         "a pipeline holds no other commands; put them on a RUN line", true});
  return flags;
}

Expected<Pipeline> Pipeline::parse(StringRef text,
                                   std::vector<LeftOut> &leftOut) {
  text = text.trim();
  if (text.empty() || !llvm::isAlpha(text[0]))
    return fromFlags(findFlags(text, leftOut), leftOut);
  Pipeline pipeline;
  bool needsRoot = text.contains('(') && !text.starts_with("builtin.module") &&
                   !text.starts_with("any(");
  std::vector<std::string> nest(needsRoot ? 1 : 0, "builtin.module");
  if (Error error = parseTextual(text, nest, pipeline))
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
  for (const std::string &option : outputOptions)
    words.push_back("-" + option);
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
