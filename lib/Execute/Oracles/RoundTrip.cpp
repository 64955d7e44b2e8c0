// Valid IR can be written and read back: in generic and in custom syntax, and
// in each format for which MLIR promises that.

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Execute/Oracle.h"
#include "mlirfuzz/Fault/Probe.h"
#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr llvm::StringLiteral kName = "round-trip", kGeneric = "generic",
                                     kCustom = "custom";

static void beginForm(StringRef form) {
  probe() = {Stage::Oracle};
  probe().oracle = kName;
  probe().form = form;
}

static Fault faultOf(StringRef op, StringRef message, Symptom symptom) {
  Fault fault{{Kind::RoundTrip, message, generalizeMessage(message), symptom},
              {Stage::Oracle, "", "", printable(op), false, kName.str(),
               probe().form.str()},
              {Culprit::Op, op.empty() ? "valid IR" : printable(op)}};
  fault.identify("", /*detail=*/fault.activity.form);
  return fault;
}

/// The op whose text holds line number `line`: the last that starts by then.
static StringRef opAtLine(StringRef text, size_t line, MLIRContext *context) {
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  for (StringRef candidate : llvm::reverse(ArrayRef(lines).take_front(line)))
    for (const Token &token : tokenize(candidate))
      if (RegisteredOperationName::lookup(token.text.trim('"'), context))
        return token.text.trim('"');
  return "";
}

/// Reads `written` back. With an `expected` generic form, also compares.
static std::optional<Fault> readBack(Workspace &workspace, StringRef written,
                                     Format format, StringRef expected) {
  MLIRContext *context = &workspace.context();
  workspace.takeError();
  OwnedOp copy =
      workspace.parse(written, format, {{}, /*implicitModule=*/false});
  if (!copy || failed(verify(*copy))) {
    Workspace::Diagnostic error = workspace.takeError();
    StringRef message = error.message, op = opNamedIn(message);
    if (op.empty() && format == Format::Text)
      op = opAtLine(written, error.line, context);
    return faultOf(op, message,
                   message.contains(op) ? Symptom::None
                                        : Symptom::SharedSyntax);
  }
  if (expected.empty())
    return std::nullopt;
  std::string actual = printGeneric(*copy);
  if (actual == expected)
    return std::nullopt;
  size_t same = std::mismatch(expected.begin(), expected.end(), actual.begin(),
                              actual.end())
                    .first -
                expected.begin();
  return faultOf(
      opAtLine(expected, expected.take_front(same).count('\n') + 1, context),
      "the IR that is read back differs", Symptom::None);
}

/// A writer may refuse an op, but what it writes must be readable. Only MLIR's
/// own formats promise to give the same IR back.
static std::optional<Fault> checkFormat(const FinishedRun &run, Format format,
                                        StringRef expected) {
  const FormatInfo &info = infoOf(format);
  beginForm(info.name);
  std::optional<Fault> fault;
  run.root->walk([&](Operation *op) {
    bool isWhole = info.rootOp.empty()
                       ? op == run.root
                       : op->getName().getStringRef() == info.rootOp;
    if (std::optional<Written> written =
            isWhole && !fault ? info.write(op, {}) : std::nullopt)
      fault = readBack(run.workspace, written->bytes, format,
                       info.isReadByOpt() ? expected : "");
  });
  return fault;
}

static std::optional<Fault> check(const FinishedRun &run) {
  if (run.importError || run.passError ||
      !run.testCase.pipeline.has(Pipeline::VerifyRoundTrip))
    return std::nullopt;
  beginForm(kGeneric);
  std::string generic = printGeneric(run.root);
  // A resource gets a new name when it is read into the same context again.
  StringRef expected = StringRef(generic).contains("{-#") ||
                               StringRef(generic).contains("resource<")
                           ? StringRef()
                           : generic;
  if (auto fault = readBack(run.workspace, generic, Format::Text, expected))
    return fault;

  // Custom syntax may leave out defaults, so it need only be read and verify.
  beginForm(kCustom);
  if (auto fault =
          readBack(run.workspace, printCustom(run.root), Format::Text, ""))
    return fault;

  for (Format format : allFormats())
    if (infoOf(format).roundTrips)
      if (auto fault = checkFormat(run, format, expected))
        return fault;
  return std::nullopt;
}

/// mlir-opt's own -verify-roundtrip checks the generic form and bytecode.
static CommandLine commandLine(const Case &testCase, StringRef form) {
  Pipeline print{{}, testCase.pipeline.flags & Pipeline::AllowUnregistered};
  bool hasPasses = !testCase.pipeline.steps.empty();
  if (form == kCustom && !hasPasses)
    return CommandLine(2, {ToolCall::Opt, print.arguments()});
  if (std::optional<Format> format = findFormat([&](const FormatInfo &info) {
        return info.name == form && !info.isReadByOpt();
      })) {
    CommandLine calls =
        Case{Format::Text, {{}, Pipeline::NoImplicitModule, format}}
            .commandLine();
    calls.push_back(ToolCall::translating(infoOf(*format).importing));
    return calls;
  }
  CommandLine calls = testCase.commandLine();
  // The fault may be in the output of the passes, which mlir-opt does not
  // check.
  print.flags |= Pipeline::VerifyRoundTrip;
  if (hasPasses && !testCase.pipeline.translation)
    calls.push_back({ToolCall::Opt, print.arguments()});
  return calls;
}

Oracle describeRoundTripOracle() {
  return {kName, "The input verifies, so it can be written and read back.",
          check, commandLine};
}

} // namespace mlirfuzz
