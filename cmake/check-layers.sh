#!/usr/bin/env bash
# Links each archive with only those before it, and fails if it needs more of ours.
#
#   check-layers.sh COMPILER OBJECT... -- ARCHIVE...
set -euo pipefail
compiler=$1 below=()
shift
while [[ $1 != -- ]]; do
  below+=("$1")
  shift
done
shift

for archive in "$@"; do
  # MLIR is left out, so the link always fails. A project brings registerProject().
  log=$("$compiler" -fuse-ld=lld -no-pie -o /dev/null -Wl,--error-limit=0 \
    -Wl,--whole-archive "$archive" -Wl,--no-whole-archive "${below[@]}" 2>&1 || true)
  if grep -E 'undefined symbol: ([a-z ]+ for )?mlirfuzz::' <<<"$log" | grep -v registerProject; then
    echo "error: $(basename "$archive") uses a layer above it; see docs/design.md" >&2
    exit 1
  fi
  below+=("$archive")
done
