#include "mlirfuzz/Intake/BugReport.h"

#include "mlirfuzz/Case/CommandLine.h"
#include "mlirfuzz/Case/Flags.h"
#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Intake/Script.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

/// How much of a line decides whether it is a command.
static constexpr size_t kGlance = 400;

static size_t lengthOfMatch(const llvm::Regex &pattern, StringRef line) {
  SmallVector<StringRef> match;
  return pattern.match(line.take_front(kGlance), &match) ? match[0].size() : 0;
}

static size_t lengthOfPrompt(StringRef line) {
  static const llvm::Regex prompt(
      "^ *(\\([^ )]*\\) *)?(\\[?[^ ]*@[^$#%]*[$#%]|[^ ]*\\$|%|\u276F|"
      "PS [^>]*>) +");
  return line.take_front(kGlance).find_first_of("$#%>\xe2") == StringRef::npos
             ? 0
             : lengthOfMatch(prompt, line);
}

static bool isArgument(StringRef word) {
  word = word.ltrim("'\"").rtrim("'\".,:");
  return word.starts_with("-") || word.starts_with("\xe2") ||
         word.find_first_of("./%$<>|&\\") != StringRef::npos;
}

/// `line` from its first call of one of MLIR's tools on. Prose mentions the
/// tools too, but a call has a flag or a file.
static std::optional<StringRef> findCall(StringRef line) {
  for (StringRef rest = line; !rest.empty();) {
    auto [word, after] = llvm::getToken(rest, " \t");
    StringRef next = llvm::getToken(after).first;
    if (toolNamed(word) && (isArgument(next) ||
                            StringRef(line.begin(), word.begin() - line.begin())
                                .rtrim()
                                .ends_with("|")))
      return line.substr(word.begin() - line.begin());
    rest = after;
  }
  return std::nullopt;
}

/// Whether a line without a prompt is a command from its start.
static bool isCommand(StringRef line, bool isProse) {
  static const llvm::Regex feedsOrSets(
      "^ *((cat|echo|printf|tee) .*(<<|[|>]|['\"]$|['\"][a-z#!])|"
      "(export )?[A-Z_][A-Z_0-9]*=[^ ])");
  static const llvm::Regex namesFile(
      "^ *[a-z./$~][^ :=(]* ([^=:]* )?[^ :\"]*\\.(mlir|mlirbc|ll|bc|spv|wasm)"
      "( |$)");
  StringRef first = llvm::getToken(line).first;
  if (std::optional<StringRef> call = findCall(line))
    if (call->begin() == first.begin() ||
        (!isProse && llvm::isLower(first.front()) && !first.ends_with(":")))
      return true;
  return (line.find_first_of("<|>='\"") != StringRef::npos &&
          lengthOfMatch(feedsOrSets, line)) ||
         (!isProse && line.contains('.') && lengthOfMatch(namesFile, line));
}

bool startsWithCommand(StringRef text) {
  StringRef line = text.ltrim().split('\n').first;
  return lengthOfPrompt(line) || isCommand(line, /*isProse=*/true);
}

/// The calls in a sentence. One ends at a backquote, or where words resume.
static std::vector<ShellPipe> readCallsInProse(StringRef line,
                                               ShellReader &shell) {
  std::vector<ShellPipe> pipes;
  bool isQuoted = true;
  for (StringRef span : llvm::split(line, '`')) {
    isQuoted = !isQuoted;
    span = span.drop_front(lengthOfPrompt(span));
    std::optional<StringRef> call = findCall(span);
    if (!call)
      continue;
    for (ShellPipe &pipe :
         shell.read(isCommand(span, !isQuoted) ? span : *call)) {
      std::vector<std::string> &words = pipe.back().words;
      for (size_t index = 1; !isQuoted && index < words.size(); ++index) {
        StringRef word = words[index];
        if (!isArgument(word) &&
            !takesValue(StringRef(words[index - 1]).ltrim('-')))
          words.resize(index);
        else if (size_t size = word.rtrim(".,:").size(); size < word.size()) {
          words[index].resize(size);
          words.resize(index + 1);
        }
      }
      pipes.push_back(std::move(pipe));
    }
  }
  return pipes;
}

std::vector<ShellPipe> findCommandsInComments(StringRef text) {
  ShellReader shell;
  std::vector<ShellPipe> pipes;
  std::string comment;
  for (StringRef line : llvm::split(text, '\n'))
    if (line = line.trim(); line.starts_with("//") || line.starts_with(";")) {
      bool continues = line.consume_back("\\");
      comment += line.ltrim("/;");
      if (!continues)
        llvm::append_range(pipes,
                           readCallsInProse(std::exchange(comment, {}), shell));
    }
  return pipes;
}

namespace {
class ReportReader {
public:
  void readPart(StringRef text, bool isProse);
  BugReport finish(StringRef text) &&;

private:
  void endStretch(bool isProse);

  BugReport report;
  ShellReader shell;
  /// The lines since the last command.
  std::string stretch;
  /// Whether that command had a prompt, so that the lines are its output.
  bool isOutput = false;
  /// These count only if the report has nothing better.
  std::vector<std::string> printedIR, proseIR;
  std::vector<ShellPipe> loggedCommands;
};
} // namespace

void ReportReader::endStretch(bool isProse) {
  std::string ir = takeIR(std::exchange(stretch, {}), isProse);
  if (ir.empty())
    return;
  // `cat FILE` shows a file, which is as good as writing it.
  if (!report.commands.empty() && report.commands.back().size() == 1)
    if (ShellCommand &last = report.commands.back().front();
        isOutput && last.words.size() == 2 && last.words[0] == "cat") {
      last = {{"cat"}, "", last.words[1], false, std::move(ir)};
      return;
    }
  (isOutput  ? printedIR
   : isProse ? proseIR
             : report.inputs)
      .push_back(std::move(ir));
}

void ReportReader::readPart(StringRef text, bool isProse) {
  isOutput = false;
  while (!text.empty() && report.commands.size() <= kMaxCallsInScript) {
    auto [line, rest] = text.split('\n');
    size_t prompt = lengthOfPrompt(line);
    if (prompt || isCommand(line, isProse)) {
      endStretch(isProse);
      text = text.drop_front(prompt);
      llvm::append_range(report.commands, shell.takeLine(text));
      isOutput = prompt || line.ltrim().starts_with("cat ");
      if (!report.commands.empty() && report.commands.back().front().inputText)
        isOutput = prompt;
      continue;
    }
    std::string sentence = line.str();
    for (text = rest; isProse && StringRef(sentence).ends_with("\\");) {
      std::tie(line, text) = text.split('\n');
      sentence.back() = ' ';
      sentence += line;
    }
    stretch += sentence + "\n";
    // A stack dump repeats the command, without its quotes.
    if (!findDirective(sentence, "RUN:"))
      llvm::append_range(line.contains("Program arguments:") ? loggedCommands
                                                             : report.commands,
                         readCallsInProse(sentence, shell));
  }
  endStretch(isProse);
}

static bool callsMLIR(const ShellPipe &pipe) {
  return llvm::any_of(pipe, [](const ShellCommand &command) {
    return findCall(llvm::join(command.words, " ") + " -") &&
           !llvm::is_contained(command.words, "--version");
  });
}

BugReport ReportReader::finish(StringRef text) && {
  bool holdsFile = llvm::any_of(report.commands, [](const ShellPipe &pipe) {
    return pipe.front().inputText.has_value();
  });
  if (report.inputs.empty() && !holdsFile)
    report.inputs = std::move(proseIR.empty() ? printedIR : proseIR);
  if (llvm::none_of(report.commands, callsMLIR))
    llvm::append_range(report.commands, loggedCommands);
  if (llvm::none_of(report.commands, callsMLIR) && !text.contains("RUN:"))
    report.guessCommand(text);
  return std::move(report);
}

/// Takes off the `>` that starts the lines of a quoted report, and those that a
/// terminal shows before the further lines of a command.
static std::string withoutLineMarks(StringRef text) {
  bool isQuoted = text.starts_with("> ```") || text.contains("\n> ```");
  bool isAfterPrompt = false;
  std::string plain;
  for (StringRef line : llvm::split(text, '\n')) {
    if ((isQuoted || isAfterPrompt) && (line == ">" || line.starts_with("> ")))
      line = line.substr(2);
    else
      isAfterPrompt = lengthOfPrompt(line);
    plain += (line + "\n").str();
  }
  return plain;
}

BugReport BugReport::parse(StringRef text) {
  ReportReader reader;
  std::string fenced = replaceAll(withoutLineMarks(text), "\n~~~", "\n```");
  bool isProse = true;
  for (StringRef part : llvm::split(fenced, "```")) {
    // A word after the fence names the language.
    auto [first, rest] = part.split('\n');
    reader.readPart(isProse || first.trim().contains(' ') ? part : rest,
                    isProse);
    isProse = !isProse;
  }
  return std::move(reader).finish(text);
}

void BugReport::guessCommand(StringRef prose) {
  std::vector<std::string> passes, translations;
  std::string plain =
      replaceAll(replaceAll(prose, "\u2013", "-"), "\u2014", "-");
  SmallVector<StringRef> words;
  llvm::SplitString(plain, words, " \t\n,.:;()[]*'\"");
  for (auto [index, word] : llvm::enumerate(words)) {
    std::string name = word.trim('`').ltrim('-').str();
    // `inline` and `canonicalize` are also English. "The inline pass" and "the
    // inliner" are not.
    if (StringRef stem = name; stem.consume_back("r") && stem.ends_with("e") &&
                               PassCatalog::get().indexOf(stem.lower()))
      name = stem.lower();
    else if (word == name && !word.contains('-') &&
             !(index + 1 < words.size() && words[index + 1] == "pass"))
      continue;
    std::string flag = "-" + name;
    if (PassCatalog::get().indexOf(name) && !llvm::is_contained(passes, flag))
      passes.push_back(flag);
    else if (!name.empty() && findFormat([&](const FormatInfo &info) {
               return name == info.importing.flag ||
                      name == info.exporting.flag;
             }))
      translations = {flag};
  }
  auto add = [&](StringRef tool, ArrayRef<std::string> flags) {
    ShellCommand &command = commands.emplace_back(1).front();
    command.words = {tool.str(), "%s"};
    llvm::append_range(command.words, flags);
    guess = "it is guessed from the flags and passes that the text names";
  };
  // The text may mean all of its passes in a row, or any one of them.
  if (passes.size() > 1)
    add("mlir-opt", passes);
  for (const std::string &pass : passes)
    add("mlir-opt", pass);
  if (!translations.empty())
    add("mlir-translate", translations);
}

} // namespace mlirfuzz
