#!/usr/bin/env bash
# Makes OUT a twin of the prefix BASE, in which further libraries of MLIR are
# instrumented. lib/Triage/Extension.cpp calls this.
#
#   extend.sh BASE OUT LIBRARY,... PROGRAM...
set -euo pipefail
base=$1 out=$2 libraries=$3
shift 3
# shellcheck source=cmake/twin.sh
source "${0%/*}/twin.sh"

[[ -d $share/source/mlir/lib ]] ||
  fail "this build lacks MLIR's source; build again with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR"
check_tools ", or build with -DMLIRFUZZ_PROFILE=core,$libraries" "$@"

exec 4>"$out/build.lock"
flock 4
if [[ ! -e $out/share/mlirfuzz/extension.txt ]]; then
  echo "Instrumenting ${libraries//,/, }. Each library is compiled only once."
  echo "A large dialect takes minutes. To go on without, set MLIRFUZZ_ON_DEMAND=0."
  cmake -DLIBRARIES="$libraries" -DOUT="$out" -DMLIRFUZZ_CACHE_DIR="$(dirname "$(dirname "$out")")" \
    -P "$share/extend/Extend.cmake" || fail "compiling has failed; see the errors above"
  furnish "$out"
  printf '%s\n' "$base" "$libraries" >"$out/share/mlirfuzz/extension.txt"
fi
link_programs "$out" "$@"
remove_old_twins "$out"
