// From a stack to a culprit, a signature and a title.

#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Fault.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlirfuzz {

std::string Fault::id() const { return shortHash(signature); }

/// Where a stack overflows is chance. The cycle is named after the member that
/// is most to blame, and of those after the first in the alphabet.
static const Frame *blameRecursion(ArrayRef<Frame> stack) {
  llvm::StringMap<unsigned> counts;
  for (const Frame &frame : stack)
    ++counts[frame.function];
  const Frame *best = nullptr;
  auto rank = [](const Frame &frame) {
    return std::tuple(-frame.role, StringRef(frame.function), frame.line);
  };
  for (const Frame &frame : stack.drop_front(stack.size() / 4))
    if (counts[frame.function] >= 3 && (!best || rank(frame) < rank(*best)))
      best = &frame;
  return best;
}

static const Frame *findBlamed(const Fault &fault) {
  ArrayRef<Frame> stack = fault.stack;
  if (fault.kind == "stack-overflow")
    return blameRecursion(stack);
  const Frame *first =
      llvm::find_if(stack, [](const Frame &frame) { return frame.role >= Frame::Driver; });
  if (first != stack.end() && (first->role == Frame::Culprit || fault.stage == Stage::Pass))
    return first;
  // MLIR's own verifiers and printers are helpers that nobody else has called.
  ArrayRef<Frame> inner(stack.begin(), first);
  auto isCode = [](const Frame &frame) {
    return frame.role != Frame::Noise && StringRef(frame.file).ends_with(".cpp");
  };
  if (first == stack.end()) {
    const Frame *innermost = llvm::find_if(inner, isCode);
    return innermost == inner.end() ? nullptr : innermost;
  }
  auto outermost = llvm::find_if(llvm::reverse(inner), isCode);
  return outermost == inner.rend() ? first : &*outermost;
}

/// An assertion that a utility states is a demand on its callers. Any other
/// failure in it is likely to be fixed in the utility.
static std::string findUtilitySite(const Fault &fault, ArrayRef<Frame> inner) {
  const Frame *utility =
      llvm::find_if(inner, [](const Frame &frame) { return frame.role == Frame::Utility; });
  if (utility == inner.end())
    return "";
  bool statesIt = (fault.kind == "assertion" || fault.kind == "unreachable") &&
                  utility != inner.begin() &&
                  StringRef(utility[-1].file).starts_with("lib");
  return statesIt ? "" : utility->location();
}

/// The words of an assertion, if it has any, or else its condition.
static std::string essenceOf(StringRef assertion) {
  size_t start = assertion.find("&& \"");
  StringRef words = start == StringRef::npos ? assertion : assertion.substr(start + 3);
  std::string text = replaceAll(words.trim(" \""), "\" \"", "");
  return text.size() > 70 ? text.substr(0, 67) + "..." : text;
}

static std::string describe(const Fault &fault) {
  StringRef kind = fault.kind;
  std::string where = fault.op.empty() ? "" : "'" + fault.op + "' ";
  if (kind == "assertion")
    return StringRef(fault.callee).starts_with("cast<") ? "fails a " + fault.callee
                                                        : "asserts: " + essenceOf(fault.message);
  if (kind == "invalid-output")
    return "makes invalid IR: " + where + fault.generalMessage;
  if (kind == "round-trip")
    return "does not survive a " + fault.pass + " round trip: " + fault.generalMessage;
  std::string phrase = llvm::StringSwitch<std::string>(kind)
                           .Case("signal", "crashes")
                           .Case("unreachable", "reaches llvm_unreachable")
                           .Case("fatal-error", "aborts")
                           .Case("undefined-behavior", "has undefined behavior")
                           .Case("undeclared-dialect", "needs a dialect that it does not declare")
                           .Case("hang", "does not terminate")
                           .Case("out-of-memory", "runs out of memory")
                           .Case("stack-overflow", "overflows the stack")
                           .Case("leak", "leaks memory")
                           .Default("has a " + fault.kind);
  return fault.generalMessage.empty() || kind == "undeclared-dialect"
             ? phrase
             : phrase + ": " + fault.generalMessage;
}

/// Who is to blame when the stack shows only a driver, or there is none.
static std::string indirectCulprit(const Fault &fault) {
  if (fault.kind == "round-trip")
    return fault.op.empty() ? "valid IR" : fault.op;
  if (!fault.isExhaustion() && fault.kind != "invalid-output") {
    if (fault.folded)
      return "the folder of " + fault.op;
    if (!fault.pattern.empty())
      return shortName(fault.pattern);
  }
  return fault.pass.empty() ? "the " + stageName(fault.stage).str() + " stage" : "-" + fault.pass;
}

void assignBlame(Fault &fault) {
  const Frame *blamed = findBlamed(fault);
  std::string place;
  if (blamed) {
    fault.blamed = *blamed;
    place = blamed->function;
    // Counting lines from the function's start survives edits elsewhere.
    if (blamed->line && blamed->firstLine && !fault.isExhaustion() &&
        fault.kind != "stack-overflow")
      place += "+" + std::to_string(static_cast<int>(blamed->line - blamed->firstLine));
    ArrayRef<Frame> inner(fault.stack.data(), blamed);
    fault.utilitySite = findUtilitySite(fault, inner);
    if (!inner.empty())
      fault.callee = inner.back().function == "llvm::cast"
                         ? "cast<" + shortName(inner.back().subject) + ">"
                         : shortName(inner.back().function);
  }
  bool isIndirect = !blamed || (blamed->role == Frame::Driver && fault.stage == Stage::Pass);
  fault.culprit = isIndirect ? indirectCulprit(fault) : shortName(blamed->function);
  if (fault.kind == "undeclared-dialect") {
    // The fix is in the pass's list of dialects, wherever the need arises.
    fault.culprit = "-" + fault.pass;
    fault.signature = fault.kind + "|" + fault.pass;
  } else {
    fault.signature =
        llvm::join_items("|", fault.kind, fault.generalMessage, place,
                         isIndirect ? fault.culprit : "",
                         fault.kind == "invalid-output" ? fault.op
                         : fault.kind == "round-trip"   ? fault.pass
                                                        : "");
  }
  fault.title = fault.culprit + " " + describe(fault);
}

} // namespace mlirfuzz
