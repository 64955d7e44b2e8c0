#include "mlirfuzz/Intake/Shell.h"

#include "llvm/ADT/StringExtras.h"

namespace mlirfuzz {

/// Variables that double each other would fill the memory.
static constexpr size_t kMaxVariableBytes = 4096;

/// How far a closing quote or bracket is looked for, so that a text with many
/// open ones is not searched again and again.
static constexpr size_t kMaxWordBytes = 1 << 16;

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Takes one character off `text`, and gives the plain one for a typographic.
static char takeCharacter(StringRef &text) {
  static constexpr std::pair<llvm::StringLiteral, char> plain[] = {
      {"\u2010", '-'}, {"\u2011", '-'}, {"\u2012", '-'},  {"\u2013", '-'},
      {"\u2014", '-'}, {"\u2212", '-'}, {"\u2018", '\''}, {"\u2019", '\''},
      {"\u201C", '"'}, {"\u201D", '"'}};
  char c = text.front();
  if (!llvm::isASCII(c))
    for (auto [from, to] : plain)
      if (text.consume_front(from))
        return to;
  text = text.drop_front();
  return c;
}

/// Takes a backslash that ends a line, also if spaces have crept in after it.
static bool takeContinuation(StringRef &text) {
  StringRef rest = text;
  if (!rest.consume_front("\\") ||
      !(rest = rest.ltrim(" \t")).starts_with("\n"))
    return false;
  text = rest.drop_front();
  return true;
}

static void skipBlanks(StringRef &text) {
  do
    text = text.ltrim(" \t");
  while (takeContinuation(text));
}

/// The length of the bracket that `text` starts with, if it closes on its line.
static size_t lengthOfBracket(StringRef text) {
  int depth = 0;
  size_t length = text.take_front(kMaxWordBytes).find_if([&](char c) {
    depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    return !depth || c == '\n';
  });
  return depth ? 0 : length + 1;
}

static StringRef take(StringRef &text, size_t length) {
  StringRef taken = text.take_front(length);
  text = text.substr(length);
  return taken;
}

/// `text` starts after the `$`.
std::string ShellReader::takeExpansion(StringRef &text, bool &isKnown) const {
  StringRef name = take(text, text.starts_with("(") || text.starts_with("{")
                                  ? lengthOfBracket(text)
                                  : text.take_while(isNameCharacter).size());
  auto found = variables.find(name.trim("{}"));
  isKnown = found != variables.end();
  return isKnown ? found->second : "$" + name.str();
}

/// `text` starts after the quote. One that is never closed is an apostrophe.
std::string ShellReader::takeQuoted(StringRef &text, char quote) const {
  std::string word;
  bool isKnown = false;
  for (StringRef rest = text; !rest.empty() && word.size() < kMaxWordBytes;) {
    if (quote == '"' && takeContinuation(rest))
      continue;
    char c = takeCharacter(rest);
    if (c == quote) {
      text = rest;
      return word;
    }
    if (quote == '"' && c == '$')
      word += takeExpansion(rest, isKnown);
    else if (quote == '"' && c == '\\' && rest.find_first_of("\"\\$`") == 0)
      word += takeCharacter(rest);
    else
      word += c;
  }
  return {quote};
}

/// Stands in a word where a variable's value has a space.
static constexpr char kWordBreak = '\0';

std::string ShellReader::takeWord(StringRef &text) const {
  std::string word;
  while (!text.empty() && !StringRef(" \t\n|&;<>)").contains(text.front())) {
    if (takeContinuation(text))
      continue;
    if (text.starts_with("(") || text.starts_with("{")) {
      StringRef group = text.take_front(lengthOfBracket(text));
      // Quotes inside still have to be taken off.
      if (!group.empty() && group.find_first_of("'\"\\$") == StringRef::npos) {
        word += take(text, group.size());
        continue;
      }
    }
    char c = takeCharacter(text);
    if (c == '\'' || c == '"') {
      word += takeQuoted(text, c);
    } else if (c == '$') {
      bool isKnown = false;
      std::string value = takeExpansion(text, isKnown);
      if (isKnown)
        llvm::replace(value, ' ', kWordBreak);
      word += value;
    } else if (c == '\\' && !text.empty() && !llvm::isAlnum(text.front())) {
      // Before a letter, it is taken for part of a Windows path.
      word += takeCharacter(text);
    } else {
      word += c;
    }
    while (text.starts_with(")") && llvm::is_contained(word, '('))
      word += takeCharacter(text);
  }
  return word;
}

/// Returns whether the command does nothing but set variables.
bool ShellReader::assign(ArrayRef<std::string> words) {
  if (!words.empty() && words.front() == "export")
    words = words.drop_front();
  if (words.empty() || !llvm::all_of(words, [](StringRef word) {
        return word.drop_while(isNameCharacter).starts_with("=");
      }))
    return false;
  for (StringRef word : words)
    if (auto [name, value] = word.split('='); value.size() <= kMaxVariableBytes)
      variables[name] = value;
    else
      variables.erase(name);
  return true;
}

static std::string takeHereDocument(StringRef &text, StringRef end) {
  std::string document;
  while (!text.empty()) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    if (line.trim() == end)
      break;
    document += (line + "\n").str();
  }
  return document;
}

std::vector<ShellPipe> ShellReader::takeLine(StringRef &text) {
  std::vector<ShellPipe> pipes(1, ShellPipe(1));
  struct HereDocument {
    size_t pipe, command;
    std::string end;
  };
  std::vector<HereDocument> pending;
  auto takeTarget = [&] {
    skipBlanks(text);
    return takeWord(text);
  };
  auto endPipe = [&] {
    if (assign(pipes.back().back().words))
      pipes.back().back().words.clear();
    pipes.emplace_back(1);
  };
  bool wantsMore = false;
  for (skipBlanks(text); !text.empty(); skipBlanks(text)) {
    ShellCommand &command = pipes.back().back();
    if (text.starts_with("#")) {
      text = text.substr(text.find('\n'));
      continue;
    }
    if (text.consume_front("\n")) {
      for (const HereDocument &document : std::exchange(pending, {}))
        pipes[document.pipe][document.command].inputText =
            takeHereDocument(text, document.end);
      if (wantsMore)
        continue;
      break;
    }
    wantsMore = false;
    if (text.consume_front("&&") || text.consume_front("||")) {
      wantsMore = true;
      endPipe();
    } else if (text.consume_front("|&") || text.consume_front("|")) {
      wantsMore = true;
      pipes.back().emplace_back();
    } else if (text.consume_front("2>&") || text.consume_front("1>&") ||
               text.consume_front(">&") || text.consume_front("2>>") ||
               text.consume_front("2>")) {
      takeTarget();
    } else if (text.consume_front("&>") || text.consume_front("1>") ||
               text.consume_front(">")) {
      command.appends = text.consume_front(">");
      command.outputFile = takeTarget();
    } else if (text.consume_front("<<<")) {
      command.inputText = takeTarget() + "\n";
    } else if (text.consume_front("<<-") || text.consume_front("<<")) {
      pending.push_back(
          {pipes.size() - 1, pipes.back().size() - 1, takeTarget()});
    } else if (text.starts_with("<(")) {
      command.words.push_back(
          take(text, 1 + lengthOfBracket(text.drop_front())).str());
    } else if (text.consume_front("<")) {
      command.inputFile = takeTarget();
    } else if (text.consume_front(";") || text.consume_front("&")) {
      endPipe();
    } else if (!text.consume_front(")") &&
               !(command.words.empty() && text.consume_front("("))) {
      std::string word = takeWord(text);
      for (StringRef part : llvm::split(word, kWordBreak))
        command.words.push_back(part.str());
    }
  }
  endPipe();
  for (ShellPipe &pipe : pipes)
    llvm::erase_if(pipe, [](auto &command) { return command.words.empty(); });
  llvm::erase_if(pipes, [](const ShellPipe &pipe) { return pipe.empty(); });
  return pipes;
}

std::vector<ShellPipe> ShellReader::read(StringRef script) {
  std::vector<ShellPipe> pipes;
  while (!script.empty())
    llvm::append_range(pipes, takeLine(script));
  return pipes;
}

} // namespace mlirfuzz
