#include "mlirfuzz/Engine/Steering.h"

#include "mlirfuzz/Execute/PassCatalog.h"

namespace mlirfuzz {

Steering::Steering(const Aim &aim, const Target &target, const SeedPool &seeds,
                   Scoreboard &scores)
    : aim(aim), target(target), scores(scores),
      searchArm(scores.add(Scoreboard::Strategy, "aim-search")),
      crossArm(scores.add(Scoreboard::Strategy, "aim-cross")),
      seedArm(scores.add(Scoreboard::Strategy, "aim-seed")),
      mutantArm(scores.add(Scoreboard::Strategy, "aim-mutant")),
      shrinkArm(scores.add(Scoreboard::Strategy, "aim-shrink")),
      search(seeds, aim), inputs(aim) {}

std::string Steering::cross(StringRef near, Random &random) const {
  const Seed *related = search.related(random);
  if (!related)
    return near.str();
  Case crossed = related->testCase;
  ArrayRef<PassEntry> all = PassCatalog::get().passes();
  std::optional<Case> donor = llvm::expectedToOptional(target.decode(near));
  // A pass that is new may have no test yet.
  if (donor && !near.empty() && random.fraction() < 0.4 + best / 2)
    crossed.pipeline.steps = donor->pipeline.steps;
  else if (!aim.passes.empty() && random.oneIn(2))
    crossed.pipeline.steps = {{random.pick(aim.passes)}};
  else if (!all.empty())
    crossed.pipeline.steps = {{random.pick(all).name}};
  return target.encode(std::move(crossed));
}

Steering::Move Steering::next(Random &random) {
  isShrunk = false;
  bool hasArrived = best >= closeness::kChangedLine;
  if (search.hasOwnSeedsLeft() ||
      random.fraction() < (hasArrived ? 0.06 + searchYield / 2 : 0.6))
    if ((seed = search.next(random))) {
      scores.use(searchArm);
      return {"", seed};
    }
  if (!own.empty() && random.oneIn(4))
    return {random.pick(own)};
  if (StringRef large = random.oneIn(2) ? inputs.pickToShrink(random) : "";
      !large.empty()) {
    scores.use(shrinkArm);
    return {large.str(), nullptr, isShrunk = true};
  }
  bool wantsSeed = scores.prefers(seedArm, 2, mutantArm, random);
  StringRef near = inputs.pick(
      wantsSeed ? NearInputs::FromSeed : NearInputs::FromMutation, random);
  if (near.empty() || random.oneIn(hasArrived ? 8 : 3)) {
    scores.use(crossArm);
    return {cross(near, random)};
  }
  scores.use(wantsSeed ? seedArm : mutantArm);
  return {near.str()};
}

bool Steering::learn(StringRef input, const Approach &approach) {
  best = std::max(best, approach.closeness);
  if (std::exchange(isShrunk, false))
    return inputs.offer(input, approach, NearInputs::FromShrinking);
  // Engines also run inputs of their own.
  if (!seed || !input.ends_with(seed->testCase.body))
    return inputs.offer(input, approach, NearInputs::FromMutation);
  bool isNear = approach.closeness >= closeness::kChangedFunction;
  searchYield += (isNear - searchYield) / 200;
  if (isNear && !seed->isHarvested && !approach.hasFault)
    own.emplace_back(input);
  search.learn(*std::exchange(seed, nullptr), approach.closeness);
  return inputs.offer(input, approach, NearInputs::FromSeed);
}

} // namespace mlirfuzz
