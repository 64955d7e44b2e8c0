#include "mlirfuzz/Symbols/Frame.h"

#include "mlirfuzz/Support/CppName.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

static size_t findLambda(StringRef name) {
  return std::min(
      {name.find("::'lambda"), name.find("::$_"), name.find("::{lambda")});
}

std::string shortName(StringRef name) {
  name.consume_front("mlir::");
  return replaceAll(name, "detail::", "");
}

bool isVerifier(StringRef function) {
  return function.substr(function.rfind(':') + 1).starts_with("verify");
}

/// The template argument that holds the first lambda in `name`.
static StringRef lambdaArgument(StringRef name) {
  size_t end = findLambda(name), start = end;
  for (int depth = 0; start--;)
    if ((depth += bracketChange(name[start])) > 0 ||
        (!depth && name[start] == ','))
      break;
  return name.slice(start + 1, end).trim();
}

namespace {
struct Rule {
  Frame::Role role;
  bool isForFile;
  llvm::Regex pattern;
};
} // namespace

static std::vector<Rule> readRules() {
  std::string path = installedPath("share/mlirfuzz/frames.txt");
  std::string text = exitOnError(readFile(path));
  std::vector<Rule> rules;
  for (StringRef line : llvm::split(text, '\n')) {
    auto [name, rest] = llvm::getToken(line);
    auto [field, pattern] = llvm::getToken(rest);
    if (name.empty() || name.starts_with("#"))
      continue;
    auto role = llvm::StringSwitch<std::optional<Frame::Role>>(name)
                    .Case("noise", Frame::Noise)
                    .Case("helper", Frame::Helper)
                    .Case("utility", Frame::Utility)
                    .Case("driver", Frame::Driver)
                    .Case("culprit", Frame::Culprit)
                    .Default(std::nullopt);
    llvm::Regex regex(pattern.trim());
    if (!role || !regex.isValid() || (field != "file" && field != "function"))
      exitWithError(path + ": cannot read the rule '" + line + "'");
    rules.push_back({*role, field == "file", std::move(regex)});
  }
  return rules;
}

static ArrayRef<Rule> rules() {
  static const std::vector<Rule> all = readRules();
  return all;
}

void Frame::loadRules() { std::ignore = rules(); }

/// Whether `folder` has sources that a project has named for instrumenting.
static bool isInProject(StringRef folder) {
  static const std::string list =
      "\n" +
      exitOnError(readFile(installedPath("share/mlirfuzz/instrumented.txt")));
  return StringRef(list).contains(("\n" + folder).str());
}

std::string portablePath(StringRef file) {
  // A project's own folder may be called torch-mlir, or even mlir.
  size_t root = std::min(file.rfind("/mlir/lib/"), file.rfind("/mlir/test/"));
  if (root != StringRef::npos && !isInProject(file.take_front(root + 6)))
    file = file.substr(root + 1);
  file.consume_front("./");
  if (size_t standard = file.find("include/c++/"); standard != StringRef::npos)
    file = file.substr(standard);
  return printable(file);
}

StringRef withinRepository(StringRef file) {
  for (StringRef folder = file;
       file.starts_with("/") && folder.contains('/');) {
    folder = folder.rsplit('/').first;
    if (llvm::sys::fs::exists(folder + "/.git"))
      return file.drop_front(folder.size() + 1);
  }
  return file;
}

Frame Frame::make(StringRef name, StringRef file, unsigned line,
                  unsigned firstLine) {
  Frame frame{printable(bareName(name)),
              portablePath(file),
              line,
              firstLine,
              "",
              Noise};
  // Without line tables, a lambda shows only in the name of the template that
  // it is inlined into.
  if (!line && findLambda(name) != StringRef::npos)
    frame.function = bareName(lambdaArgument(name));
  frame.subject = bareName(
      name.substr(
              std::min(name.find(frame.function + "<"), name.find("mlir::Op<")))
          .split('<')
          .second.take_until([](char c) { return c == ',' || c == '>'; }));
  if (frame.function.empty())
    return frame;

  const Rule *rule = llvm::find_if(rules(), [&](const Rule &rule) {
    return rule.pattern.match(rule.isForFile ? frame.file : frame.function);
  });
  frame.role = rule == rules().end() ? Culprit : rule->role;
  return frame;
}

std::string Frame::location() const {
  return line ? file + ":" + std::to_string(line) : file;
}

} // namespace mlirfuzz
