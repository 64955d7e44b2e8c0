#!/usr/bin/env bash
# Unpacks folders of llvm-project into DIR, from the source of the Debian package
# that owns FILE.
#
#   fetch-mlir-source.sh FILE DIR [FOLDER...]      by default mlir and cmake
set -euo pipefail
# shellcheck source=scripts/private-apt.sh
source "$(dirname "$(realpath "$0")")/private-apt.sh"
owned_file=$1 destination=$(realpath -m "$2")
shift 2
(($#)) || set -- mlir cmake

if ! owner=$(dpkg-query --search "$owned_file" 2>/dev/null); then
  echo "error: no Debian package owns $owned_file; name the matching" \
    "llvm-project tree with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR" >&2
  exit 1
fi
# shellcheck disable=SC2016 # These are dpkg's variables.
source_package=$(dpkg-query --show \
  --showformat='${source:Package}=${source:Version}' "${owner%%:*}")

start_private_apt "$destination"
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
  sed -E 's/^deb[[:space:]]/deb-src /; s/^Types:.*/Types: deb-src/' "$list" \
    >"$work/parts/$(basename "$list")"
done

# Third-party repositories often have no source index. The download below
# fails if the one that matters is missing.
private_apt get update 2>"$work/update.log" || true
if ! unpack_llvm_source "$source_package" "$destination" "$@"; then
  cat "$work/update.log" >&2
  echo "error: cannot download the source of $source_package; upgrade the" \
    "LLVM packages, or name a tree with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR" >&2
  exit 1
fi
