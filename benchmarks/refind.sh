#!/usr/bin/env bash
# Times how long each target takes to find one of the five reports from scratch.
#
#   refind.sh [RUNS [LIMIT [REPORT]]]
#
# By default 3 runs of at most 10m, on one core, for each report.
#
# The three faults that MLIR has fixed are put back by the scripts in faults/,
# in a build of its own, build-refind/, which an earlier call may have made.
set -euo pipefail
# The figures are of the build's own profile.
export MLIRFUZZ_ON_DEMAND=0
root=$(dirname "$(dirname "$(realpath "$0")")")
runs=${1:-3} limit=${2:-10m} only=${3:-} build=$root/build-refind
mlirfuzz=$build/bin/mlirfuzz seeds=$build/share/mlirfuzz

if [[ ! -x $mlirfuzz ]]; then
  cmake --log-level=WARNING -G Ninja -S "$root" -B "$build" \
    -DMLIRFUZZ_EDITS_DIR="$root/benchmarks/faults"
  cmake --build "$build"
fi
# The reproducers go, and their near misses too.
rm -rf "$seeds/corpus" "$build/runs"
mkdir "$build/runs"

# refind REPORT TARGET SEED_PATTERN PIPELINE
refind() {
  local report=$1 target=$2 pattern=$3 pipeline=$4 title seed run out
  [[ ${only:-$report} == "$report" ]] || return 0
  title=$("$mlirfuzz" replay "$root/corpus/reports/llvm-$report"* |
    sed -n '1s/^[^ ]* //p' || true)
  # Seeds that show the fault unmutated go, unless that is all that it takes.
  if [[ $pattern ]]; then
    mkdir "$build/runs/suspects-$report"
    grep -rlZa -e "$pattern" "$seeds"/seeds/{ir,invalid,spirv} |
      xargs -0 cp -t "$build/runs/suspects-$report"
    "$mlirfuzz" triage "$build/runs/suspects-$report" --pipeline "$pipeline" \
      --no-reduce --out "$build/runs/sweep-$report" >"$build/runs/sweep.log"
    while read -r seed; do
      rm "$seeds"/seeds/*/"$(basename "$seed")"
    done < <(grep -F ": $title" "$build/runs/sweep.log" | cut -d: -f1)
  fi
  for ((run = 1; run <= runs; run++)); do
    out=$build/runs/$report-$run
    "$mlirfuzz" run "$target" --jobs 1 --time "$limit" --seed "$run" --no-reduce \
      --until "$title" --out "$out" >"$out.log" 2>&1
    printf 'llvm#%s\t%s\trun %d\t%s\t%s\n' "$report" "$target" "$run" \
      "$(grep -m1 -F " $title" "$out.log" | grep -o '^\[[0-9:]*\]' || echo missed)" "$title"
  done
}

refind 131132 test-ir-visitors '' ''
refind 181449 tosa-infer-shapes tosa.while_loop -tosa-infer-shapes
refind 70415 tosa-infer-shapes tosa.tile -tosa-infer-shapes
refind 132865 parser scf.forall ''
refind 163099 spirv-deserializer $'\x03\x02\x23\x07' ''
