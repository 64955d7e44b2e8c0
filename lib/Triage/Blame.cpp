// From a stack to a culprit, a signature and a title.

#include "mlirfuzz/Internals/OpDefinitions.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Diagnose.h"

namespace mlirfuzz {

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

static bool hasFrame(ArrayRef<Frame> stack, bool (*isMeant)(StringRef)) {
  return llvm::any_of(
      stack, [&](const Frame &frame) { return isMeant(frame.function); });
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
static const Frame *findVerifierEntry(Stage stage, ArrayRef<Frame> stack) {
  const Frame *entry = nullptr;
  if (stage == Stage::Verify || stage == Stage::VerifyOutput)
    for (const Frame &frame : stack) {
      if (frame.role == Frame::Driver)
        return entry;
      if (frame.role == Frame::Culprit)
        entry = &frame;
    }
  return nullptr;
}

static const Frame *findBlamed(Kind kind, Stage stage, ArrayRef<Frame> stack) {
  if (kind == Kind::StackOverflow)
    return blameRecursion(stack);
  const Frame *first = llvm::find_if(
      stack, [](const Frame &frame) { return frame.role >= Frame::Driver; });
  // A verifier is to blame if it trusts another op, which is not verified yet.
  if (const Frame *entry = findVerifierEntry(stage, stack)) {
    StringRef inner = opOfFrames({first, entry}),
              outer = opOfFrames({entry, stack.end()});
    if (!inner.empty() && !outer.empty() && inner != outer)
      return entry;
  }
  if (first != stack.end() && (first->role == Frame::Culprit ||
                               stage == Stage::Pass || stage == Stage::Parse))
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
static std::string findUtilitySite(const Failure &failure,
                                   ArrayRef<Frame> inner) {
  const Frame *utility = llvm::find_if(
      inner, [](const Frame &frame) { return frame.role == Frame::Utility; });
  if (failure.kind == Kind::UndefinedBehavior ||
      failure.symptom == Symptom::BadDivision ||
      failure.symptom == Symptom::HugeSize)
    return utility == inner.end() ? "" : utility->function;
  const Frame *failing = llvm::find_if(inner, isCode);
  if (failure.kind != Kind::Assertion || failing == inner.end() ||
      failing == inner.begin() ||
      StringRef(failing[-1].file).starts_with("lib"))
    return "";
  // The IR library takes its arguments on trust, but not those of its own
  // making.
  bool isOwn = StringRef(failing->file).contains("lib/IR/")
                   ? failure.symptom == Symptom::BadCast &&
                         llvm::count_if(inner, isCode) >= 3
                   : failing->role == Frame::Utility;
  return isOwn ? failing->location() : "";
}

/// The line of the innermost verifier, whose call has come before some check.
static std::string findEntrySite(Stage stage, ArrayRef<Frame> stack) {
  if (const Frame *outer = findVerifierEntry(stage, stack))
    for (const Frame &frame : ArrayRef(stack.data(), outer + 1))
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

/// The type that a failed cast expected; empty if no cast has failed.
static std::string findCastTarget(const Failure &failure,
                                  ArrayRef<Frame> inner) {
  const Frame *cast = llvm::find_if(
      inner, [](auto &frame) { return frame.function == "llvm::cast"; });
  // A cast of a null value faults before it can assert.
  bool isNull =
      failure.kind == Kind::Signal && failure.symptom == Symptom::BadPointer;
  return cast != inner.end() && (isNull || isFailedCast(failure.message))
             ? shortName(cast->subject)
             : "";
}

/// An assertion's condition means little out of context, so its title has the
/// author's words, or the call that has failed.
static std::string describeAssertion(StringRef text, StringRef castTarget,
                                     StringRef callee) {
  std::string inCallee = callee.empty() ? "" : " in " + callee.str();
  if (!castTarget.empty())
    return "fails a cast<" + castTarget.str() + ">" + inCallee;
  if (isInvalidTypeOrAttribute(text))
    return "builds an invalid type or attribute" + inCallee;
  if (size_t words = text.find("&& \""); words != StringRef::npos)
    return "asserts: " +
           clip(replaceAll(text.substr(words + 3).trim('"'), "\" \"", ""));
  return "asserts" + inCallee + ": " + clip(text);
}

/// The pass that was running, or else the form that an oracle was checking.
static const std::string &stepOf(const Activity &activity) {
  return activity.pass.empty() ? activity.form : activity.pass;
}

/// Who is to blame when the stack shows only a driver, or there is none.
static std::pair<Culprit, std::string> indirectCulprit(const Fault &fault,
                                                       ArrayRef<Frame> stack) {
  const Activity &activity = fault.activity;
  if (!fault.failure.isExhaustion()) {
    if (activity.stage == Stage::Parse && !activity.op.empty())
      return {Culprit::OpParser, "the parser of " + activity.op};
    // If folding fails before it gets to the folder, the op was broken before.
    if (activity.folded &&
        (!hasFrame(stack, isFoldEntry) || hasFrame(stack, isAroundFolder)))
      return {Culprit::Folder, "the folder of " + activity.op};
    if (!activity.pattern.empty())
      return {Culprit::Pattern, shortName(activity.pattern)};
  }
  if (stepOf(activity).empty())
    return {Culprit::Stage, "the " + activity.stageName().str() + " stage"};
  return {Culprit::Pass, "-" + stepOf(activity)};
}

/// Whether TableGen has written the frame's logic, as it does for translations.
/// An op's builders and accessors only do what their caller asks.
static bool isGeneratedLogic(const Frame &frame) {
  static const llvm::Regex ofDefinitions("\\.(h|cpp)\\.inc$");
  return StringRef(frame.file).ends_with(".inc") &&
         frame.role == Frame::Helper && !ofDefinitions.match(frame.file);
}

/// The frame to show for `blamed`, which may only dispatch to generated code.
/// The signature keeps the dispatch line, since ids must not change.
static const Frame &enterGenerated(const Frame &blamed, ArrayRef<Frame> inner) {
  const Frame *shown = &blamed;
  for (const Frame &frame : llvm::reverse(inner))
    if (isGeneratedLogic(frame))
      shown = &frame;
    else if (frame.role != Frame::Noise)
      break;
  return *shown;
}

/// Without lines, share/frames.txt cannot know IR's helpers by their files.
static bool isPrebuiltHelper(const Frame &frame) {
  static const llvm::Regex accessor(
      "Interface::|Op::get(ODS|[A-Z][A-Za-z_]*$)");
  return !frame.line &&
         (frame.library == "MLIRIR" || accessor.match(frame.function));
}

/// The frame to show for the first of `frames`, if that is such a helper of a
/// pass or a translation: its caller.
static const Frame &leaveHelpers(ArrayRef<Frame> frames) {
  const Frame *caller = llvm::find_if(frames, [](const Frame &frame) {
    return frame.role >= Frame::Driver && !isPrebuiltHelper(frame);
  });
  return caller != frames.end() && caller->role == Frame::Culprit
             ? *caller
             : frames.front();
}

/// The blamed frame's part of the signature.
static std::string placeOf(const Frame &blamed, const Failure &failure) {
  if (!blamed.line || !blamed.firstLine || failure.isExhaustion() ||
      failure.kind == Kind::StackOverflow)
    return blamed.function;
  // Counting lines from the function's start survives edits elsewhere.
  return blamed.function + "+" +
         std::to_string(static_cast<int>(blamed.line - blamed.firstLine));
}

Fault assignBlame(Failure failure, Activity activity, ArrayRef<Frame> stack) {
  if (!stepOf(activity).empty() && isAboutUnloadedDialect(failure.message))
    failure = {Kind::UndeclaredDialect, failure.message,
               failure.generalMessage};
  Stage stage = activity.stage;
  const Frame *blamed = findBlamed(failure.kind, stage, stack);
  ArrayRef<Frame> inner = stack.take_front(blamed ? blamed - stack.data() : 0);
  std::string castTarget = findCastTarget(failure, inner);
  if (!castTarget.empty())
    failure.symptom = Symptom::BadCast;
  if (activity.op.empty() && blamed)
    activity.op = opOfFrames(stack.drop_front(inner.size()));

  Fault fault{failure, activity};
  Blame &blame = fault.blame;
  if (blamed) {
    bool isInHelper = (stage == Stage::Pass || stage == Stage::Translate) &&
                      blamed->role == Frame::Culprit &&
                      isPrebuiltHelper(*blamed);
    const Frame &shown = isInHelper
                             ? leaveHelpers(stack.drop_front(inner.size()))
                             : enterGenerated(*blamed, inner);
    blame = {Culprit::Function, shortName(shown.function),
             shown.function,    shown.file,
             shown.line,        findUtilitySite(failure, inner)};
    blame.library = shown.library;
    inner = stack.take_front(&shown - stack.data());
    if (fault.activity.op.empty())
      fault.activity.op = opOfFrames(shown);
  }
  blame.entrySite = findEntrySite(stage, stack);
  bool isIndirect =
      !blamed || (blamed->role == Frame::Driver && stage != Stage::Verify);
  if (isIndirect)
    std::tie(blame.sort, blame.culprit) = indirectCulprit(fault, stack);
  // The fix is in the pass's list of dialects, wherever the need arises.
  bool isUndeclared = failure.kind == Kind::UndeclaredDialect;
  if (isUndeclared)
    std::tie(blame.sort, blame.culprit) =
        std::pair(Culprit::Pass, "-" + stepOf(activity));

  // Which frame of a driver all samples of a hang share is chance.
  bool hasPlace = blamed && !(isIndirect && failure.isExhaustion());
  fault.identify(hasPlace ? placeOf(*blamed, failure) : "", "");
  if (isUndeclared)
    fault.signature = failure.name + "|" + stepOf(activity);
  if (!castTarget.empty())
    blame.failureKey = "cast to " + castTarget;
  if (failure.kind == Kind::Assertion)
    fault.title =
        blame.culprit + " " +
        describeAssertion(failure.message, castTarget, findCallee(inner));
  return fault;
}

} // namespace mlirfuzz
