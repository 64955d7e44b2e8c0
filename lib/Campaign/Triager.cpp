#include "mlirfuzz/Campaign/Triager.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Text.h"

#include <set>

namespace mlirfuzz {

static Finding makeFinding(const Fault &fault, const Case &testCase,
                           const Origin &origin) {
  Finding finding = Finding::from(fault, testCase);
  finding.hits = 0;
  finding.source = origin.source;
  finding.foundAfterSeconds = origin.seconds;
  if (!origin.target.empty())
    finding.target = origin.target;
  return finding;
}

Expected<Triager::Verdict> Triager::admit(const Case &testCase,
                                          const Origin &origin) {
  Replay replay = replayer.replay(testCase);
  if (!replay.fault)
    return admitForeign(testCase, origin, {"", replay.summary()});
  const Fault &fault = *replay.fault;
  Verdict verdict{fault.id(), fault.title};
  if (store.contains(verdict.id)) {
    if (Error error = store.update(verdict.id, [](Finding &finding) {
          Recheck{"live", finding.note}.applyTo(finding);
        }))
      return error;
    return verdict;
  }
  Finding finding = makeFinding(fault, testCase, origin);
  options.known.apply(finding);
  if (Error error = store.add(finding, testCase, fault.log).takeError())
    return error;
  return verdict;
}

/// A case that has no fault here may still crash another version.
Expected<Triager::Verdict> Triager::admitForeign(const Case &testCase,
                                                 const Origin &origin,
                                                 Verdict here) {
  if (!origin.target.empty())
    return here;
  for (const ExternalTool &tool : llvm::drop_begin(options.tools)) {
    std::optional<Fault> fault =
        tool.findFault(testCase, replayer.getSymbolizer());
    if (!fault)
      continue;
    Finding finding = makeFinding(*fault, testCase, origin);
    finding.foundWith = tool.name();
    finding.excerpt.clear();
    Recheck::run(finding, testCase, replayer).applyTo(finding);
    if (Error error = store.add(finding, testCase, fault->log).takeError())
      return error;
    return Verdict{finding.id, "crashes " + tool.name().str() + "; " +
                                   finding.status + " here: " + here.summary};
  }
  return here;
}

Expected<Recheck> Triager::check(const Finding &finding) {
  Expected<Case> reduced = store.loadReduced(finding);
  Expected<Case> original =
      reduced ? store.loadOriginal(finding) : reduced.takeError();
  if (!original)
    return original.takeError();
  // A fix may cover the reduced case and miss the original.
  Recheck result = Recheck::run(finding, *reduced, replayer);
  if (result.state != "live")
    if (Recheck other = Recheck::run(finding, *original, replayer);
        other.state == "live")
      result = other;
  return result;
}

Error Triager::recheck(StringRef id) {
  Expected<Finding> finding = store.load(id);
  Expected<Recheck> result = finding ? check(*finding) : finding.takeError();
  if (!result)
    return result.takeError();
  return store.update(id, [&](Finding &stored) {
    result->applyTo(stored);
    options.known.apply(stored);
  });
}

/// The dialect of the ops that are not scaffolding, for a fault that names no
/// op.
static std::string mainDialect(const Finding &finding) {
  std::string best;
  for (StringRef name : finding.reducedOpNames) {
    StringRef dialect = name.split('.').first;
    std::string bare = replaceAll(dialect, "_", "");
    if (StringRef(finding.function).contains_insensitive("::" + bare + "::") ||
        StringRef(finding.file).contains_insensitive("/" + bare + "/"))
      return dialect.str();
    if (best.empty() ||
        !llvm::is_contained({"builtin", "func", "arith", "ub"}, dialect))
      best = dialect;
  }
  return best;
}

/// Many passes fold and simplify regions on the side. If only the pass is
/// blamed and the canonicalizer fails alike, the cause is in that shared code.
static std::string idUnderCanonicalize(Case testCase, const Fault &fault,
                                       Replayer &replayer) {
  if (fault.culprit != "-" + fault.pass || fault.pass == "canonicalize")
    return "";
  testCase.pipeline.steps = {{"canonicalize", {}, {}}};
  Replay other = replayer.replay(
      testCase, fault.isExhaustion() ? 0.5 : hangSeconds(testCase));
  return other.fault && other.fault->kind == fault.kind &&
                 other.fault->generalMessage == fault.generalMessage
             ? other.fault->id()
             : "";
}

Error Triager::finish(StringRef id) {
  Expected<Finding> finding = store.load(id);
  Expected<Case> loaded =
      finding ? store.loadReduced(*finding) : finding.takeError();
  if (!loaded)
    return loaded.takeError();
  Case testCase = std::move(*loaded);
  if (!finding->finished) {
    if (!reducer)
      reducer.emplace();
    double start = now();
    Replay replay = replayer.replay(testCase);
    const auto *finder =
        llvm::find_if(ArrayRef(options.tools), [&](const ExternalTool &tool) {
          return tool.name() == finding->foundWith;
        });
    if (replay.fault && replay.fault->id() == id) {
      testCase = reducer->reduce(testCase, *replay.fault, replayer);
      finding->reduceSeconds = now() - start;
      // Which bad pointer faults depends on the heap, so these get more tries.
      for (int round = 0; round < 2 && finding->kind == "signal"; ++round) {
        Replay again = replayer.replay(testCase);
        finding->flaky |= !again.fault || again.fault->id() != id;
      }
    } else if (finder != ArrayRef(options.tools).end()) {
      testCase = reducer->reduce(testCase, *finder);
    }
    if (replay.fault && replay.fault->id() == id) {
      finding->title = replay.fault->title;
      finding->message = replay.fault->message;
      finding->pass = replay.fault->pass;
      finding->op = replay.fault->op;
      finding->pattern = replay.fault->pattern;
      if (Error error =
              writeFile(store.path(id, "stack.txt"), replay.fault->log))
        return error;
      finding->idUnderCanonicalize =
          idUnderCanonicalize(testCase, *replay.fault, replayer);
    } else {
      finding->flaky = finding->foundWith == finding->checkedWith;
    }
    if (Error error = store.saveReduced(id, testCase))
      return error;
    // Parsing is where some of these cases crash.
    auto [ops, contradiction] = finding->stage == "parse"
                                    ? Reducer::Contents()
                                    : reducer->contentsOf(testCase);
    finding->contradiction = contradiction;
    finding->reducedOps = static_cast<int64_t>(ops.size());
    if (ops.empty() && testCase.format == Format::Text)
      for (const Token &token : tokenize(testCase.body))
        if (token.kind == Token::Word && token.text.contains('.'))
          ops.push_back(token.text.str());
    std::set<std::string> names;
    for (const std::string &op : ops)
      names.insert(printable(op));
    finding->reducedOpNames.assign(names.begin(), names.end());
    if (finding->dialect.empty())
      finding->dialect = mainDialect(*finding);
  }
  for (const ExternalTool &tool : options.tools) {
    if (finding->tools.count(tool.name().str()))
      continue;
    ExternalTool::Result result = tool.run(testCase, finding->roundTrip());
    finding->tools[tool.name().str()] = result.summary();
    if (&tool == options.tools.data())
      finding->crashesStock = result.kind == ExternalTool::Result::Crashes;
  }
  return store.update(id, [&](Finding &stored) {
    // These may have changed meanwhile.
    std::tie(finding->hits, finding->status, finding->url) =
        std::tie(stored.hits, stored.status, stored.url);
    stored = *finding;
    stored.reducedPipeline = testCase.pipeline.str();
    stored.finished = true;
  });
}

Expected<std::vector<std::string>>
mapWithTriagers(const Folder &folder, const TriageOptions &options,
                size_t count,
                function_ref<Expected<std::string>(Triager &, size_t)> work) {
  // Each process makes its own.
  std::optional<Triager> triager;
  return mapInProcesses(count, options.jobs, [&](size_t index) {
    if (!triager)
      triager.emplace(folder, options);
    return work(*triager, index);
  });
}

Error finishFindings(const Folder &folder, const TriageOptions &options) {
  Store store = folder.store();
  Expected<std::vector<Finding>> findings = store.loadAll();
  if (!findings)
    return findings.takeError();
  llvm::erase_if(*findings, [&](const Finding &finding) {
    return !options.reduce || !finding.wantsFinishing() ||
           (finding.finished &&
            llvm::all_of(options.tools, [&](const ExternalTool &tool) {
              return finding.tools.count(tool.name().str());
            }));
  });
  if (!findings->empty())
    llvm::errs() << "Reducing and confirming " << findings->size()
                 << " findings...\n";
  if (Error error =
          mapWithTriagers(
              folder, options, findings->size(),
              [&](Triager &triager, size_t index) -> Expected<std::string> {
                if (Error error = triager.finish((*findings)[index].id))
                  return error;
                return "";
              })
              .takeError())
    return error;
  return Error::success();
}

} // namespace mlirfuzz
