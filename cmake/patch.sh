#!/usr/bin/env bash
# Makes BEFORE and AFTER twins of the prefix BASE, without and with a patch.
# lib/Campaign/PatchedBuilds.cpp calls this.
#
#   patch.sh BASE SOURCE BEFORE AFTER
#
# In each twin, changed/ has the files that differ from the tree SOURCE, and
# sources.txt lists those to compile.
set -euo pipefail
base=$1 source=$2 before=$3 after=$4
# shellcheck source=cmake/twin.sh
source "${0%/*}/twin.sh"
check_tools "" mlirfuzz mlirfuzz-libfuzzer

exec 4>"$before/build.lock"
flock 4
missing=()
for twin in "$before" "$after"; do
  [[ ! -e $twin/overlay.rsp ]] || continue
  missing+=("$twin")
  tree=$twin/share/mlirfuzz/source
  rm -rf "$tree"
  mkdir -p "$tree/mlir"
  find "$source/mlir/" -mindepth 1 -maxdepth 1 \( -name lib -o -name include -o -name test \) \
    -exec cp -rst "$tree/mlir" {} +
  cp -r --remove-destination "$twin/changed/." "$tree"
done

if ((${#missing[@]})); then
  cmake -DTWINS="$(IFS=';' && echo "${missing[*]}")" -DMLIRFUZZ_CACHE_DIR="$(dirname "$(dirname "$after")")" \
    -P "$share/extend/Patch.cmake" ||
    fail "the patched files do not compile with the headers of MLIR $(<"$share/revision.txt");" \
      "see the errors above"
  for twin in "${missing[@]}"; do
    echo "patched $(<"$share/revision.txt")" >"$twin/share/mlirfuzz/revision.txt"
    furnish "$twin"
    mv "$twin/objects.rsp" "$twin/overlay.rsp"
  done
fi
link_programs "$before" mlirfuzz
link_programs "$after" mlirfuzz mlirfuzz-libfuzzer
remove_old_twins "$after"
