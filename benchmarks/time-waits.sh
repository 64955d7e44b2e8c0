#!/usr/bin/env bash
# Times what users wait for, on small and large inputs.
#
#   time-waits.sh CAMPAIGN [FILES]
#
# CAMPAIGN is a folder of `mlirfuzz run passes`; it is not changed. Its crashes
# are repeated to make FILES files for triage, by default 10,000.
set -euo pipefail
# The figures are of the build's own profile.
export MLIRFUZZ_ON_DEMAND=0
root=$(dirname "$(dirname "$(realpath "$0")")")
mlirfuzz=${MLIRFUZZ:-$root/build/bin/mlirfuzz} files=${2:-10000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$1" "$work/large"
cd "$work"

# timed LABEL COMMAND...: status 1 only says that there is a fault.
timed() {
  local TIMEFORMAT="%1R s  $1"
  time "${@:2}" >log 2>&1 || (($? == 1)) || { cat log >&2 && exit 1; }
}

# first_mutant LABEL FOLDER [TARGET]
first_mutant() {
  rm -rf "$2/workers"
  "$mlirfuzz" run "${@:3}" --no-reduce --out "$2" >run.log 2>&1 &
  timed "$1" timeout 600 sh -c "until grep -qsE 'from-(seed|corpus)' $2/workers/*.json; do sleep 0.05; done"
  kill $!
  wait $!
}

# module OPS: one function, whose one crashing op depends on a chain of the others.
module() {
  awk -v ops="$1" 'BEGIN {
    split("addi muli xori maxsi subi", names); type = "tensor<?xi64>"
    print "// RUN: mlir-opt %s -canonicalize"
    print "func.func @f(%v0: " type ", %v1: " type ") -> (" type ", tensor<?xi1>) {"
    for (i = 2; i < ops; i++) {
      print "%v" i " = arith." names[i % 5 + 1] " %v" i - 1 ", %v" int(i / 2) - 1 " : " type
      if (i == int(ops / 2)) print "%same = arith.cmpi eq, %v" i ", %v" i " : " type
    }
    print "return %v" ops - 1 ", %same : " type ", tensor<?xi1>\n}"
  }' >"$1.mlir"
}

# pile COUNT: a folder of that many different files that crash.
pile() {
  mkdir "pile-$1"
  local -a texts=()
  local finding index
  while read -r finding; do
    texts+=("$(<"${finding%/*}/original.mlir")")
  done < <(grep -lE '"kind": "(assertion|signal)"' large/findings/*/finding.json)
  for ((index = 0; index < $1; index++)); do
    printf '%s\n// %d\n' "${texts[index % ${#texts[@]}]}" $index >"pile-$1/$index.mlir"
  done
}

size() { echo "$(find "$1/corpus" -type f | wc -l) inputs, $(find "$1/findings" -name finding.json | wc -l) findings"; }

# sum OPS: a program that -canonicalize changes, so that its results are compared.
sum() {
  awk -v ops="$1" 'BEGIN {
    print "// RUN: mlir-opt %s -canonicalize"
    print "func.func @f(%v0: i32, %n: i32) -> i32 {\n%zero = arith.constant 0 : i32"
    for (i = 1; i < ops; i++)
      print "%v" i " = arith." (i % 2 ? "xori" : "addi") " %v" i - 1 ", " (i % 5 ? "%n" : "%zero") " : i32"
    print "return %v" ops - 1 " : i32\n}"
  }' >"sum-$1.mlir"
}

first_mutant "first mutant, passes" small passes
for target in wrong-code llvm-export llvm-import spirv-serializer cpp-export wasm-import; do
  first_mutant "first mutant, $target" "$target" "$target"
done
first_mutant "first mutant, all targets" all
for ops in 10 5000; do
  module $ops
  timed "replay, $ops ops" "$mlirfuzz" replay $ops.mlir
  timed "reduce, $ops ops" "$mlirfuzz" reduce $ops.mlir -o reduced.mlir
  echo "       to $(grep -c = reduced.mlir) lines with a result"
  sum $ops
  timed "replay with results compared, $ops ops" "$mlirfuzz" replay sum-$ops.mlir
  timed "interpret, $ops ops" "$mlirfuzz" interpret sum-$ops.mlir
done
for count in 10 "$files"; do
  pile "$count"
  timed "triage, $count files" "$mlirfuzz" triage "pile-$count" --out "triaged-$count"
  timed "regress, $count files" "$mlirfuzz" regress "triaged-$count"
done
for folder in small large; do
  timed "report, $(size $folder)" "$mlirfuzz" report $folder
  timed "list" "$mlirfuzz" list $folder
  timed "merge" "$mlirfuzz" merge $folder --out "merged-$folder"
  first_mutant "resume, $(size $folder)" $folder passes --jobs 1
  timed "minimize, $(size $folder)" "$mlirfuzz" minimize $folder
done
