// Reads the logs of our guard, of the sanitizers and of LLVM's crash handler.

#include "mlirfuzz/Execute/Outcome.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Fault.h"

#include <cstring>

namespace mlirfuzz {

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

static void readAbort(StringRef log, Fault &fault) {
  auto set = [&](StringRef kind, StringRef message, std::string general) {
    fault.kind = kind;
    fault.message = message;
    fault.generalMessage = std::move(general);
  };
  if (auto text = after(log, ": Assertion `")) {
    text->consume_back("' failed.");
    set("assertion", *text, text->str());
  } else if (size_t at = log.rfind("UNREACHABLE executed");
             at != StringRef::npos) {
    StringRef before = log.take_front(at).rtrim('\n');
    StringRef text = before.substr(before.rfind('\n') + 1);
    set("unreachable", text, generalizeMessage(text));
  } else if (auto text = after(log, "LLVM ERROR: ")) {
    set(*text == "out of memory" ? "out-of-memory" : "fatal-error", *text,
        generalizeMessage(*text));
  } else if (auto text = after(log, ": runtime error: ")) {
    set("undefined-behavior", *text, generalizeMessage(text->split(':').first));
  } else if (auto text = after(
                 log, "terminate called after throwing an instance of ")) {
    set("fatal-error", *text, text->str());
  }
}

static void readFailure(StringRef log, StringRef cause, Fault &fault) {
  if (cause == "hang" || cause == "stack-overflow") {
    fault.kind = cause;
  } else if (cause == "out-of-memory") {
    fault.kind = cause;
    fault.message = fault.generalMessage = "memory grows";
  } else if (auto message = after(log, "\nmlirfuzz: message ")) {
    fault.kind = cause;
    fault.message = *message;
    fault.generalMessage = generalizeMessage(*message);
  } else if (cause == "leak") {
    fault.kind = cause;
    fault.message = after(log, "SUMMARY: AddressSanitizer: ").value_or("");
  } else if (auto summary = after(log, "SUMMARY: AddressSanitizer: ");
             summary && llvm::isLower((*summary).str()[0])) {
    fault.kind = summary->split(' ').first;
    if (fault.kind == "allocation-size-too-big" ||
        fault.kind == "calloc-overflow")
      fault.kind = "out-of-memory";
    if (fault.kind == "out-of-memory")
      fault.message = fault.generalMessage = "huge allocation";
  } else {
    unsigned signal = 0;
    after(log, "\nmlirfuzz: signal ").value_or("").getAsInteger(10, signal);
    const char *name = sigabbrev_np(static_cast<int>(signal));
    fault.kind = "signal";
    fault.message = fault.generalMessage =
        std::string("SIG") + (name ? name : "NAL");
    if (fault.message == "SIGABRT" || !signal)
      readAbort(log, fault);
  }
}

static bool isAboutUnloadedDialect(StringRef message) {
  static constexpr llvm::StringLiteral phrases[] = {
      "isn't known in this MLIRContext", "while in a multi-threaded execution",
      "storage uniquer isn't initialized", "created with unregistered dialect",
      "missing a dependent dialect"};
  return llvm::any_of(
      phrases, [&](StringRef phrase) { return message.contains(phrase); });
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
  return !line.starts_with("mlirfuzz: ") &&
         llvm::any_of(marks,
                      [&](StringRef mark) { return line.contains(mark); });
}

/// The frames of a stack that tell a reader something: none of the runtime's,
/// and of other noise only that in which the failure is.
static std::string formatStack(ArrayRef<Frame> stack) {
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

Fault readCrashLog(StringRef log, Symbolizer &symbolizer) {
  Fault fault;
  size_t causeAt = log.rfind("\nmlirfuzz: cause ");
  StringRef own = log.substr(causeAt);
  auto field = [&](StringRef key) {
    return after(own, ("\nmlirfuzz: " + key + " ").str()).value_or("");
  };
  readFailure(log, field("cause"), fault);
  fault.message = printable(StringRef(fault.message).take_front(500));
  fault.generalMessage = printable(fault.generalMessage);
  fault.stage = parseStage(field("stage")).value_or(Stage::Setup);
  fault.pass = field("pass");
  if (!fault.pass.empty() && isAboutUnloadedDialect(fault.message))
    fault.kind = "undeclared-dialect";
  fault.pattern = bareName(field("action").split("pattern: ").second);
  fault.folded = !field("folded").empty();
  fault.op = printable(field(fault.folded ? "folded" : "op"));
  if (StringRef parsed = field("inside").split("op parser '").second;
      !parsed.empty())
    fault.op = printable(parsed.split('\'').first);

  // What passes print comes before the failure, and may be long.
  StringRef tail = log.substr(
      causeAt == StringRef::npos || causeAt < 8192 ? 0 : causeAt - 8192);
  std::vector<Frame> stack;
  std::string ended = (tail + "\n").str();
  for (StringRef line : llvm::split(ended, '\n')) {
    if (std::optional<std::vector<Frame>> frames =
            readFrames(line, symbolizer)) {
      llvm::append_range(stack, *frames);
      continue;
    }
    // Sanitizers add the stacks that allocated and freed; the first is the
    // fault. Ours comes before a sanitizer's report, which has it again.
    bool isRepeated = fault.stack.empty() && field("cause") == "sanitizer";
    if (fault.log.size() < 12000)
      fault.log +=
          (isRepeated ? "" : formatStack(stack)) +
          (isWorthShowing(line) ? printable(line.take_front(1000)) + "\n" : "");
    if (fault.stack.empty())
      fault.stack = stack;
    stack.clear();
  }
  if (!StringRef(fault.log).contains(fault.message) || fault.message.empty())
    fault.log = fault.kind + (fault.message.empty() ? "" : ": ") +
                fault.message + "\n" + fault.log;
  assignBlame(fault);
  return fault;
}

} // namespace mlirfuzz
