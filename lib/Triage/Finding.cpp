#include "mlirfuzz/Triage/Finding.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Support/Fields.h"
#include "mlirfuzz/Triage/Source.h"

namespace mlirfuzz {

static constexpr auto fields = [](auto &finding, auto visit) {
  visit("format_version", finding.formatVersion);
  visit("id", finding.id);
  visit("title", finding.title);
  visit("signature", finding.signature);
  visit("kind", finding.kind);
  visit("message", finding.message);
  visit("stage", finding.stage);
  visit("target", finding.target);
  visit("extension", finding.extension);
  visit("pipeline", finding.pipeline);
  visit("culprit", finding.culprit);
  visit("function", finding.function);
  visit("file", finding.file);
  visit("line", finding.line);
  visit("failure", finding.failure);
  visit("entry_site", finding.entrySite);
  visit("id_under_canonicalize", finding.idUnderCanonicalize);
  visit("utility_site", finding.utilitySite);
  visit("contradiction", finding.contradiction);
  visit("excerpt", finding.excerpt);
  visit("pass", finding.pass);
  visit("pattern", finding.pattern);
  visit("op", finding.op);
  visit("dialect", finding.dialect);
  visit("valid_input", finding.validInput);
  visit("test_only", finding.testOnly);
  visit("flaky", finding.flaky);
  visit("hits", finding.hits);
  visit("status", finding.status);
  visit("url", finding.url);
  visit("note", finding.note);
  visit("source", finding.source);
  visit("found_with", finding.foundWith);
  visit("checked_with", finding.checkedWith);
  visit("found_after_seconds", finding.foundAfterSeconds);
  visit("finished", finding.finished);
  visit("reduced_pipeline", finding.reducedPipeline);
  visit("reduced_ops", finding.reducedOps);
  visit("reduced_op_names", finding.reducedOpNames);
  visit("reduce_seconds", finding.reduceSeconds);
  visit("tools", finding.tools);
  visit("crashes_stock", finding.crashesStock);
  visit("group", finding.group);
  visit("score", finding.score);
};

llvm::json::Value toJSON(const Finding &finding) {
  return fieldsToJSON(finding, fields);
}

bool fromJSON(const llvm::json::Value &value, Finding &out,
              llvm::json::Path path) {
  return fieldsFromJSON(value, out, path, fields);
}

ArrayRef<StringRef> userStatuses() {
  static constexpr StringRef statuses[] = {"new", "reported", "duplicate",
                                           "ignored", "fixed"};
  return statuses;
}

/// The target whose job a fault of this kind of case is.
static std::string targetFor(const Fault &fault, const Case &testCase) {
  if (testCase.format == Format::SPIRV)
    return "spirv-deserializer";
  if (fault.stage == Stage::Pass || fault.stage == Stage::VerifyOutput)
    return "passes";
  if (testCase.format == Format::Bytecode)
    return "bytecode";
  return fault.stage == Stage::Verify ? "verifier" : "parser";
}

/// Which error a bad pointer gives depends on the heap, so all count as one.
static std::string failureOf(const Fault &fault) {
  StringRef kind = fault.kind;
  if (!fault.castTarget.empty())
    return "cast to " + fault.castTarget;
  if (fault.message == "SIGSEGV" || kind.contains("-buffer-") ||
      kind.contains("-use-after-"))
    return "bad pointer";
  if (kind == "undefined-behavior")
    return fault.kind;
  return fault.kind + ": " + fault.generalMessage;
}

Finding Finding::from(const Fault &fault, const Case &testCase) {
  Finding finding;
  finding.id = finding.group = fault.id();
  finding.title = fault.title;
  finding.signature = fault.signature;
  finding.kind = fault.kind;
  finding.message = fault.message;
  finding.stage = stageName(fault.stage);
  finding.target = targetFor(fault, testCase);
  finding.extension = extensionOf(testCase.format);
  finding.pipeline = testCase.pipeline.str();
  finding.culprit = fault.culprit;
  finding.function = fault.blamed.function;
  finding.file = fault.blamed.file;
  finding.line = fault.blamed.line;
  finding.failure = failureOf(fault);
  finding.entrySite = fault.entrySite;
  finding.utilitySite = fault.utilitySite;
  finding.excerpt = sourceExcerpt(fault.blamed.file, fault.blamed.line);
  finding.pass = fault.pass;
  finding.pattern = fault.pattern;
  finding.op = fault.op;
  finding.dialect = StringRef(fault.op).split('.').first;
  finding.validInput = fault.hadValidInput();
  finding.testOnly = isTestPass(fault.pass) || finding.dialect == "test" ||
                     StringRef(finding.function).starts_with("test::") ||
                     StringRef(finding.file).starts_with("mlir/test/");
  finding.foundWith = finding.checkedWith = mlirVersion();
  return finding;
}

} // namespace mlirfuzz
