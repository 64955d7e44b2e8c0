#include "CrashLog.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

static constexpr llvm::StringLiteral kSummary = "SUMMARY: AddressSanitizer: ";

/// The frames on one line of a stack; none if it is another kind of line.
static std::optional<std::vector<Frame>> readFrames(StringRef line,
                                                    Symbolizer &symbolizer) {
  line = line.ltrim();
  unsigned index = 0;
  if (!line.consume_front("#") || line.consumeInteger(10, index) ||
      !line.consume_front(" 0x"))
    return std::nullopt;
  line = line.drop_while(llvm::isHexDigit).split(" (BuildId").first.trim();
  line.consume_front("in ");
  if (line.starts_with("(/") && line.ends_with(")"))
    return symbolizer.lookup(line.drop_front().drop_back()).vec();
  auto [name, place] = line.rsplit(' ');
  auto [file, position] = place.split(':');
  unsigned number = 0;
  position.consumeInteger(10, number);
  return std::vector{
      Frame::make(name, file.starts_with("(") ? "" : file, number, 0)};
}

/// The rest of the line after the last `marker`.
static std::optional<StringRef> after(StringRef log, StringRef marker) {
  size_t at = log.rfind(marker);
  if (at == StringRef::npos)
    return std::nullopt;
  return log.substr(at + marker.size()).split('\n').first.trim();
}

static std::optional<Failure> readAbort(StringRef log) {
  if (auto text = after(log, ": Assertion `")) {
    text->consume_back("' failed.");
    return Failure(Kind::Assertion, *text, *text,
                   isReservedKey(*text) ? Symptom::ReservedKey : Symptom::None);
  }
  if (size_t at = log.rfind("UNREACHABLE executed"); at != StringRef::npos) {
    StringRef before = log.take_front(at).rtrim('\n');
    StringRef text = before.substr(before.rfind('\n') + 1);
    return Failure(Kind::Unreachable, text, generalizeMessage(text));
  }
  if (auto text = after(log, "LLVM ERROR: "))
    return Failure(*text == "out of memory" ? Kind::OutOfMemory
                                            : Kind::FatalError,
                   *text, generalizeMessage(*text),
                   isVectorTooLarge(*text) ? Symptom::HugeSize : Symptom::None);
  if (auto text = after(log, ": runtime error: "))
    return Failure(Kind::UndefinedBehavior, *text,
                   generalizeMessage(text->split(':').first));
  if (auto text = after(log, "terminate called after throwing an instance of "))
    return Failure(Kind::FatalError, *text, *text);
  return std::nullopt;
}

Failure readSignal(int signal, StringRef log) {
  if (signal == SIGABRT)
    if (std::optional<Failure> failure = readAbort(log))
      return *failure;
  return {Kind::Signal, signalName(signal), signalName(signal),
          signal == SIGSEGV  ? Symptom::BadPointer
          : signal == SIGFPE ? Symptom::BadDivision
                             : Symptom::None};
}

std::optional<Failure> readSanitizerError(StringRef log) {
  // Its names for signals are in capitals.
  StringRef name = after(log, kSummary).value_or("").split(' ').first;
  if (name.empty() || !llvm::isLower(name[0]))
    return std::nullopt;
  if (llvm::is_contained(
          {"allocation-size-too-big", "calloc-overflow", "out-of-memory"},
          name))
    return Failure(Kind::OutOfMemory, "huge allocation", "huge allocation",
                   Symptom::HugeSize);
  Failure failure(kindNamed(name), "", "",
                  name.contains("-buffer-") || name.contains("-use-after-")
                      ? Symptom::BadPointer
                      : Symptom::None);
  failure.name = printable(name);
  return failure;
}

Failure readLeak(StringRef log) {
  return {Kind::Leak, after(log, kSummary).value_or(""), ""};
}

/// Whether a line that is no frame still tells a reader something.
static bool isWorthShowing(StringRef line) {
  static constexpr llvm::StringLiteral marks[] = {"UNREACHABLE executed",
                                                  "runtime error: ",
                                                  "ERROR: AddressSanitizer",
                                                  " of size ",
                                                  " is located ",
                                                  "by thread T0 here",
                                                  "irect leak of "};
  return llvm::any_of(marks,
                      [&](StringRef mark) { return line.contains(mark); });
}

std::string formatStack(ArrayRef<Frame> stack) {
  constexpr size_t maxShown = 32;
  std::string text;
  size_t shown = 0;
  bool isPastNoise = false;
  for (const Frame &frame : stack) {
    isPastNoise |= frame.role != Frame::Noise;
    bool isLibrary = StringRef(frame.function).starts_with("llvm::") ||
                     StringRef(frame.function).starts_with("std::");
    if ((frame.role != Frame::Noise || (isLibrary && !isPastNoise)) &&
        shown < maxShown)
      text += ("  #" + Twine(shown++) + " " + frame.function + " " +
               frame.location() + "\n")
                  .str();
  }
  return text;
}

LogExcerpt excerptOf(StringRef log, Symbolizer &symbolizer) {
  // What passes print comes before the failure, and may be long.
  size_t report = std::min(log.rfind("ERROR: AddressSanitizer"),
                           log.rfind("ERROR: LeakSanitizer"));
  std::string tail =
      log.substr(report == StringRef::npos ? 0 : log.rfind('\n', report) + 1)
          .str() +
      "\n";
  LogExcerpt excerpt;
  std::vector<Frame> stack;
  for (StringRef line : llvm::split(tail, '\n')) {
    if (std::optional<std::vector<Frame>> frames =
            readFrames(line, symbolizer)) {
      llvm::append_range(stack, *frames);
      continue;
    }
    if (excerpt.text.size() < 12000)
      excerpt.text +=
          formatStack(stack) +
          (isWorthShowing(line) ? printable(line.take_front(1000)) + "\n" : "");
    if (excerpt.firstStack.empty())
      excerpt.firstStack = stack;
    stack.clear();
  }
  return excerpt;
}

} // namespace mlirfuzz
