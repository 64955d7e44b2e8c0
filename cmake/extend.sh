#!/usr/bin/env bash
# Makes OUT a twin of the prefix BASE, in which further libraries of MLIR are
# instrumented. lib/Triage/Extension.cpp calls this.
#
#   extend.sh BASE OUT LIBRARY,... PROGRAM...
#
# Progress goes to standard error. If it fails, standard output says why.
set -euo pipefail
base=$1 out=$2 libraries=$3
shift 3
share=$base/share/mlirfuzz
exec 3>&1 1>&2
fail() {
  echo "$*" >&3
  exit 1
}

[[ -d $share/source/mlir/lib ]] ||
  fail "this build lacks MLIR's source; build again with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR"
for program in "$@"; do
  [[ -f $share/link/$program ]] || fail "nothing says how to link $program; build it again"
done
compiler=$(sed -n 2p "$share/link/$1")
for tool in "$compiler" cmake ninja; do
  command -v "$tool" >/dev/null ||
    fail "install $(basename "$tool"), or build with -DMLIRFUZZ_PROFILE=core,$libraries"
done

mkdir -p "$out"/{bin,share/mlirfuzz}
exec 4>"$out/build.lock"
flock 4
if [[ ! -e $out/share/mlirfuzz/extension.txt ]]; then
  echo "Instrumenting ${libraries//,/, }. Each library is compiled only once."
  echo "A large dialect takes minutes. To go on without, set MLIRFUZZ_ON_DEMAND=0."
  cmake -DLIBRARIES="$libraries" -DOUT="$out" -DMLIRFUZZ_CACHE_DIR="$(dirname "$(dirname "$out")")" \
    -P "$share/extend/Extend.cmake" || fail "compiling has failed; see the errors above"
  ln -sfn "$base/lib" "$out/lib"
  find "$share" -mindepth 1 -maxdepth 1 ! -name instrumented.txt -exec ln -sft "$out/share/mlirfuzz" {} +
  find "$base/bin" -name 'mlir-*-fuzzer*' -type l -exec cp -Pt "$out/bin" {} +
  cat "$share/instrumented.txt" "$out/sources.txt" >"$out/share/mlirfuzz/instrumented.txt"
  printf '%s\n' "$base" "$libraries" >"$out/share/mlirfuzz/extension.txt"
fi

for program in "$@"; do
  [[ ! -e $out/bin/$program ]] || continue
  echo "Linking $program"
  # The file has the folder to link in, the compiler, and its arguments.
  mapfile -t words <"$share/link/$program"
  (cd "$share/link" && cd "${words[0]}" &&
    "${words[1]}" -Wl,@"$out/overlay.rsp" "${words[@]:2}" -o "$out/linking") ||
    fail "linking has failed; see the errors above"
  mv "$out/linking" "$out/bin/$program"
done

# Each twin takes hundreds of megabytes and only seconds to link again. One that
# is running holds a lock on its folder.
find "$(dirname "$out")" -mindepth 1 -maxdepth 1 -printf '%T@ %p\n' | sort -rn | tail -n +5 |
  while read -r _ old; do flock --nonblock "$old" rm -rf "$old" || true; done
