// finding.json. It is flat, for the sake of users' scripts.

#include "Version1.h"
#include "mlirfuzz/Triage/Owners.h"
#include "mlirfuzz/Triage/Ranking.h"

namespace json = llvm::json;

namespace mlirfuzz {

namespace {
/// The fields that are read back as they are.
template <typename F>
struct Stored {
  F &finding;

  void fields(this auto &self, auto visit) {
    F &finding = self.finding;
    auto &fault = finding.fault;
    visit("id", finding.id);
    visit("former_id", finding.formerId);
    visit("title", fault.title);
    visit("signature", fault.signature);
    visit("kind", fault.failure.name);
    visit("message", fault.failure.message);
    visit("symptom", fault.failure.symptom);
    visit("pass", fault.activity.pass);
    visit("pattern", fault.activity.pattern);
    visit("op", fault.activity.op);
    visit("oracle", fault.activity.oracle);
    visit("form", fault.activity.form);
    fault.blame.fields(visit);
    visit("dialect", finding.dialect);
    visit("excerpt", finding.excerpt);
    visit("test_only", finding.isTestOnly);
    visit("missed_replay", finding.missedReplay);
    visit("hits", finding.hits);
    visit("source", finding.origin.source);
    visit("target", finding.origin.target);
    visit("found_after_seconds", finding.origin.seconds);
    visit("found_with", finding.origin.foundWith);
    visit("instrumented", finding.origin.libraries);
    visit("extension", finding.extension);
    visit("pipeline", finding.original.pipeline);
    visit("digest", finding.original.digest);
    visit("finished", finding.reduced.isDone);
    visit("reduced_pipeline", finding.reduced.pipeline);
    visit("reduced_digest", finding.reduced.digest);
    visit("reduced_is_binary", finding.reduced.isBinary);
    visit("reduced_ops", finding.reduced.ops);
    visit("reduced_op_names", finding.reduced.opNames);
    visit("reduce_seconds", finding.reduced.seconds);
    visit("id_under_canonicalize", finding.reduced.idUnderCanonicalize);
    visit("contradiction", finding.reduced.definitionMismatch);
    visit("id_without_unregistered", finding.reduced.idWithoutUnregistered);
    visit("broken_producer", finding.reduced.brokenProducer);
    visit("oddities", finding.reduced.oddities);
    visit("tool_results", finding.tools);
    visit("runner", finding.runner);
    visit("main", finding.onMain);
    visit("baseline", finding.comparison);
    visit("status", finding.mark.status);
    visit("url", finding.mark.url);
    visit("note", finding.mark.note);
    visit("checked_with", finding.mark.checkedWith);
    visit("group", finding.rank.group);
    visit("grouped_by", finding.rank.groupedBy);
    visit("score", finding.rank.score);
  }
};
} // namespace

json::Value toJSON(const Finding &finding) {
  json::Object object = fieldsToJSON(Stored<const Finding>{finding});
  object["format_version"] = kFormatVersion;
  object["stage"] = finding.fault.activity.stageName().str();
  // These follow from the others.
  object["valid_input"] = finding.fault.activity.hadValidInput();
  object["trigger"] = describeTrigger(finding.reduced.oddities);
  object["passes"] = passesOf(finding);
  object["dialects"] = dialectsOf(finding);
  object["pile"] = pileOf(finding).name;
  object["flaky"] = finding.isFlaky();
  object["crashes_stock"] = finding.stockCrash() != nullptr;
  object["tools"] = detail::memberToJSON(summariesOf(finding.tools));
  return object;
}

std::optional<int64_t> formatVersionOf(const json::Value &value) {
  const json::Object *object = value.getAsObject();
  return object ? object->getInteger("format_version") : std::nullopt;
}

bool fromJSON(const json::Value &value, Finding &out, json::Path path) {
  Stored<Finding> stored{out};
  int64_t version = 0;
  std::string stage;
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("format_version", version) ||
      !mapper.map("signature", out.fault.signature) ||
      !mapper.map("status", out.mark.status) || !mapper.map("stage", stage) ||
      !fieldsFromJSON(value, stored, path))
    return false;
  out.fault.failure.kind = kindNamed(out.fault.failure.name);
  out.fault.activity.stage = parseName<Stage>(stage).value_or(Stage::Oracle);
  return version > 1 || upgradeFromVersion1(value, out, path);
}

} // namespace mlirfuzz
