// From a stack to a culprit, a signature and a title.

#include "mlirfuzz/Mutate/OpDefinitions.h"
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

static bool isCode(const Frame &frame) {
  return frame.role != Frame::Noise && StringRef(frame.file).ends_with(".cpp");
}

static bool hasFrame(ArrayRef<Frame> stack, StringRef name) {
  return llvm::any_of(stack, [&](const Frame &frame) {
    return StringRef(frame.function).ends_with(name);
  });
}

/// The op whose C++ class one of the frames belongs to or is instantiated for.
static StringRef opOfFrames(ArrayRef<Frame> stack) {
  for (const Frame &frame : stack) {
    if (frame.role == Frame::Driver)
      break;
    for (StringRef name : {StringRef(frame.function).rsplit("::").first,
                           StringRef(frame.subject)})
      if (StringRef op = OpDefinitions::get().opOfClass(name); !op.empty())
        return op;
  }
  return "";
}

/// The outermost frame that the verifier has called and that could be to blame.
static const Frame *findVerifierEntry(const Fault &fault) {
  const Frame *entry = nullptr;
  if (fault.stage == Stage::Verify || fault.stage == Stage::VerifyOutput)
    for (const Frame &frame : fault.stack) {
      if (frame.role == Frame::Driver)
        return entry;
      if (frame.role == Frame::Culprit)
        entry = &frame;
    }
  return nullptr;
}

static const Frame *findBlamed(const Fault &fault) {
  ArrayRef<Frame> stack = fault.stack;
  if (fault.kind == "stack-overflow")
    return blameRecursion(stack);
  const Frame *first = llvm::find_if(
      stack, [](const Frame &frame) { return frame.role >= Frame::Driver; });
  // A verifier is to blame if it trusts another op, which is not verified yet.
  if (const Frame *entry = findVerifierEntry(fault)) {
    StringRef inner = opOfFrames({first, entry}),
              outer = opOfFrames({entry, stack.end()});
    if (!inner.empty() && !outer.empty() && inner != outer)
      return entry;
  }
  if (first != stack.end() &&
      (first->role == Frame::Culprit || fault.stage == Stage::Pass ||
       fault.stage == Stage::Parse))
    return first;
  // MLIR's own verifiers and printers are helpers that nobody else has called.
  ArrayRef<Frame> inner(stack.begin(), first);
  if (first == stack.end()) {
    const Frame *innermost = llvm::find_if(inner, isCode);
    return innermost == inner.end() ? nullptr : innermost;
  }
  auto outermost = llvm::find_if(llvm::reverse(inner), isCode);
  return outermost == inner.rend() ? first : &*outermost;
}

/// Where shared code has failed by its own doing; empty if its caller has
/// broken a demand, which is what an assertion that it states is.
static std::string findUtilitySite(const Fault &fault, ArrayRef<Frame> inner) {
  const Frame *utility = llvm::find_if(
      inner, [](const Frame &frame) { return frame.role == Frame::Utility; });
  bool isTooLarge =
      fault.message == "huge allocation" ||
      StringRef(fault.message).starts_with("SmallVector unable to grow");
  if (fault.kind == "undefined-behavior" || fault.message == "SIGFPE" ||
      isTooLarge)
    return utility == inner.end() ? "" : utility->function;
  const Frame *failing = llvm::find_if(inner, isCode);
  if (fault.kind != "assertion" || failing == inner.end() ||
      failing == inner.begin() ||
      StringRef(failing[-1].file).starts_with("lib"))
    return "";
  // The IR library takes its arguments on trust, but not those of its own
  // making.
  bool isOwn =
      StringRef(failing->file).contains("lib/IR/")
          ? !fault.castTarget.empty() && llvm::count_if(inner, isCode) >= 3
          : failing->role == Frame::Utility;
  return isOwn ? failing->location() : "";
}

/// The line of the innermost verifier, whose call has come before some check.
static std::string findEntrySite(const Fault &fault) {
  if (const Frame *outer = findVerifierEntry(fault))
    for (const Frame &frame : ArrayRef(fault.stack.data(), outer + 1))
      if (frame.line && frame.role >= Frame::Utility &&
          isVerifier(frame.function))
        return frame.location();
  return "";
}

/// What the blamed frame has called, unless that is only the runtime.
static std::string findCallee(ArrayRef<Frame> inner) {
  for (const Frame &frame : llvm::reverse(inner))
    if (frame.role != Frame::Noise)
      return shortName(frame.function);
  return "";
}

static std::string clip(StringRef text) {
  constexpr size_t limit = 90;
  return text.size() > limit ? printable(text.take_front(limit - 3)) + "..."
                             : text.str();
}

static std::string describeAssertion(const Fault &fault) {
  StringRef text = fault.message;
  std::string inCallee = fault.callee.empty() ? "" : " in " + fault.callee;
  if (!fault.castTarget.empty())
    return "fails a cast<" + fault.castTarget + ">" + inCallee;
  if (text.contains("ConcreteT::verifyInvariants"))
    return "builds an invalid type or attribute" + inCallee;
  // The words say more than the condition, which means little out of context.
  if (size_t words = text.find("&& \""); words != StringRef::npos)
    return "asserts: " +
           clip(replaceAll(text.substr(words + 3).trim('"'), "\" \"", ""));
  return "asserts" + inCallee + ": " + clip(text);
}

static std::string describe(const Fault &fault) {
  StringRef kind = fault.kind;
  if (kind == "assertion")
    return describeAssertion(fault);
  if (kind == "invalid-output")
    return "makes invalid IR: " + clip(fault.message);
  if (kind == "round-trip")
    return "does not survive a " + fault.pass +
           " round trip: " + clip(fault.message);
  std::string phrase = llvm::StringSwitch<std::string>(kind)
                           .Case("signal", "crashes")
                           .Case("unreachable", "reaches llvm_unreachable")
                           .Case("fatal-error", "aborts")
                           .Case("undefined-behavior", "has undefined behavior")
                           .Case("undeclared-dialect",
                                 "needs a dialect that it does not declare")
                           .Case("hang", "does not terminate")
                           .Case("out-of-memory", "runs out of memory")
                           .Case("stack-overflow", "overflows the stack")
                           .Case("leak", "leaks memory")
                           .Default("has a memory error: " + fault.kind);
  return fault.generalMessage.empty() || kind == "undeclared-dialect"
             ? phrase
             : phrase + ": " +
                   clip(kind == "undefined-behavior" ? fault.generalMessage
                                                     : fault.message);
}

/// Who is to blame when the stack shows only a driver, or there is none.
static std::string indirectCulprit(const Fault &fault) {
  if (fault.kind == "round-trip")
    return fault.op.empty() ? "valid IR" : fault.op;
  if (!fault.isExhaustion() && fault.kind != "invalid-output") {
    if (fault.stage == Stage::Parse && !fault.op.empty())
      return "the parser of " + fault.op;
    // If folding fails before it gets to the folder, the op was broken before.
    if (fault.folded && (!hasFrame(fault.stack, "Operation::fold") ||
                         hasFrame(fault.stack, "::foldHook") ||
                         fault.blamed.function == "checkFoldResultTypes"))
      return "the folder of " + fault.op;
    if (!fault.pattern.empty())
      return shortName(fault.pattern);
  }
  return fault.pass.empty() ? "the " + stageName(fault.stage).str() + " stage"
                            : "-" + fault.pass;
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
      place += "+" + std::to_string(
                         static_cast<int>(blamed->line - blamed->firstLine));
    ArrayRef<Frame> inner(fault.stack.data(), blamed);
    fault.callee = findCallee(inner);
    // A cast of a null value faults before it can assert.
    const Frame *cast = llvm::find_if(
        inner, [](auto &frame) { return frame.function == "llvm::cast"; });
    if (cast != inner.end() &&
        (StringRef(fault.message).starts_with("isa<To>") ||
         fault.message == "SIGSEGV"))
      fault.castTarget = shortName(cast->subject);
    fault.utilitySite = findUtilitySite(fault, inner);
  }
  fault.entrySite = findEntrySite(fault);
  bool isIndirect = !blamed || (blamed->role == Frame::Driver &&
                                fault.stage != Stage::Verify);
  // Which frame of a driver all samples share is chance.
  if (isIndirect && fault.isExhaustion())
    place.clear();
  if (fault.op.empty() && blamed)
    fault.op = opOfFrames(
        ArrayRef(fault.stack).drop_front(blamed - fault.stack.data()));
  fault.culprit =
      isIndirect ? indirectCulprit(fault) : shortName(blamed->function);
  if (fault.kind == "undeclared-dialect") {
    // The fix is in the pass's list of dialects, wherever the need arises.
    fault.culprit = "-" + fault.pass;
    fault.signature = fault.kind + "|" + fault.pass;
  } else {
    fault.signature = llvm::join_items(
        "|", fault.kind, fault.generalMessage, place,
        fault.hadValidInput() ? "valid" : "", isIndirect ? fault.culprit : "",
        fault.kind == "invalid-output"
            ? StringRef(fault.op).split('.').first.str()
        : fault.kind == "round-trip" ? fault.pass
                                     : "");
  }
  fault.title = fault.culprit + " " + describe(fault);
}

} // namespace mlirfuzz
