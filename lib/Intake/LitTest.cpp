#include "mlirfuzz/Intake/LitTest.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlirfuzz {

static constexpr size_t kMaxScriptBytes = 1 << 20, kMaxSubstitutions = 1000;

std::optional<StringRef> findDirective(StringRef line, StringRef directive) {
  size_t at = line.find(directive);
  if (at == StringRef::npos)
    return std::nullopt;
  StringRef before = line.take_front(at).trim();
  if (!before.empty() && !StringRef("/;#!").contains(before.front()))
    return std::nullopt;
  return line.drop_front(at + directive.size()).trim();
}

namespace {
/// What DEFINE and REDEFINE lines have said so far.
class Substitutions {
public:
  Error define(StringRef definition) {
    auto [left, value] = definition.split('=');
    auto found = llvm::find_if(
        entries, [name = left.trim()](auto &e) { return e.first == name; });
    if (found != entries.end())
      found->second = value.trim();
    else if (left.starts_with("%{"))
      entries.emplace_back(left.trim(), value.trim());
    return entries.size() > kMaxSubstitutions
               ? createStringError("refused: it defines more than " +
                                   Twine(kMaxSubstitutions) + " substitutions")
               : Error::success();
  }

  /// Adds `line` to `script`. As in lit, a later substitution is applied first,
  /// so that it can use the earlier ones.
  Error expand(std::string line, std::string &script) const {
    for (const auto &[name, value] : llvm::reverse(entries))
      if (size_t uses = StringRef(line).count(name)) {
        if (line.size() + uses * value.size() > kMaxScriptBytes)
          return tooLong();
        line = replaceAll(line, name, value);
      }
    script += line + "\n";
    return script.size() > kMaxScriptBytes ? tooLong() : Error::success();
  }

private:
  static Error tooLong() {
    return createStringError("refused: its commands are longer than 1 MiB");
  }

  std::vector<std::pair<std::string, std::string>> entries;
};
} // namespace

/// `a %if x %{ b %} %else %{ c %} d` gives the lines `a b d` and `a c d`.
static std::string withEachBranch(StringRef line) {
  if (!line.contains("%if "))
    return line.str();
  static const llvm::Regex choice("%if [^%]*%\\{(([^%]|%[^}])*)%\\}"
                                  "( *%else *%\\{(([^%]|%[^}])*)%\\})?");
  return replaceMatches(line, choice, "\\1") + "\n" +
         (line.contains("%else") ? replaceMatches(line, choice, "\\4") : "");
}

Expected<std::vector<ShellPipe>> readRunLines(StringRef text) {
  Substitutions substitutions;
  std::string script, pending;
  for (StringRef line : llvm::split(text, '\n')) {
    std::optional<StringRef> run = findDirective(line, "RUN:");
    std::optional<StringRef> value = run ? run : findDirective(line, "DEFINE:");
    if (!value)
      continue;
    bool continues = value->consume_back("\\");
    pending += (*value + " ").str();
    if (continues)
      continue;
    if (Error error = run ? substitutions.expand(pending, script)
                          : substitutions.define(pending))
      return error;
    pending.clear();
  }
  // A pasted test may have lost the line that continues its last.
  if (Error error = substitutions.expand(pending, script))
    return error;
  ShellReader shell;
  std::vector<ShellPipe> pipes;
  for (StringRef line : llvm::split(script, '\n'))
    llvm::append_range(pipes,
                       shell.read(replaceAll(withEachBranch(line), "%%", "%")));
  return pipes;
}

std::optional<ShellPipe> readReproducerCommand(StringRef text) {
  StringRef resource = text.rsplit(kReproducerResource).second;
  StringRef pipeline = resource.split("pipeline:").second.ltrim();
  if (pipeline.consume_front("\"")) {
    ShellCommand command{
        {"mlir-opt", "%s",
         "-pass-pipeline=" +
             replaceAll(pipeline.split('"').first, "\\22", "\"")}};
    if (resource.contains("verify_each: false"))
      command.words.emplace_back("-verify-each=0");
    return ShellPipe{command};
  }
  // Older versions of MLIR wrote a comment.
  for (StringRef line : llvm::split(text, '\n'))
    if (line.consume_front("// configuration:"))
      return ShellReader().read(("mlir-opt %s " + line).str()).front();
  return std::nullopt;
}

std::vector<std::pair<StringRef, StringRef>> splitIntoFiles(StringRef text) {
  std::vector<std::pair<StringRef, StringRef>> files;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef name = line;
    if (name.consume_front("//--- ") || name.consume_front(";--- ") ||
        name.consume_front("#--- "))
      files.emplace_back(name.trim(), StringRef(line.end(), 0));
    else if (!files.empty())
      files.back().second = {files.back().second.begin(),
                             size_t(line.end() - files.back().second.begin())};
  }
  return files;
}

} // namespace mlirfuzz
