#!/usr/bin/env bash
# Compiles sources into one archive, in as few translation units as possible.
#
#   compile-group.sh ARCHIVE AR PREBUILT SOURCE... -- COMPILER FLAG...
#
# Headers dominate MLIR's compile time, so the sources are included into one
# unit. Those whose file-local names clash with an earlier one are put off to a
# further unit, which needs no list of clashes for each MLIR version.
#
# The functions that the archive PREBUILT exports are never inlined, so that
# `check-patch` can put another copy of one source in its place. It may be "none".
set -euo pipefail
archive=$1 ar=$2 prebuilt=$3
shift 3
pending=()
while [[ $1 != -- ]]; do
  pending+=("$1")
  shift
done
shift

work=${archive%.a}.units
rm -rf "$work"
mkdir -p "$work"
if [[ $prebuilt != none ]]; then
  "${ar%ar}nm" --defined-only --no-sort "$prebuilt" | awk '$2 == "T" { print $3 ",noinline" }' >"$work/exported.csv"
  set -- "$@" -mllvm -forceattrs-csv-path="$work/exported.csv"
fi
count=0
while ((${#pending[@]})); do
  unit=$work/$((count++))
  group=("${pending[@]}")
  pending=()
  while :; do
    printf '#undef DEBUG_TYPE\n#include "%s"\n' "${group[@]}" >"$unit.cpp"
    "$@" -ferror-limit=0 -fno-caret-diagnostics -c "$unit.cpp" -o "$unit.o" \
      2>"$unit.log" && break
    if ((${#group[@]} == 1)); then
      cat "$unit.log" >&2
      exit 1
    fi
    kept=()
    for source in "${group[@]}"; do
      if ((${#kept[@]})) && grep -q "^$source:[0-9:]* error:" "$unit.log"; then
        pending+=("$source")
      else
        kept+=("$source")
      fi
    done
    # An error inside a header names no source: halve the group.
    if ((${#kept[@]} == ${#group[@]})); then
      pending+=("${group[@]:${#group[@]}/2}")
      kept=("${group[@]:0:${#group[@]}/2}")
    fi
    group=("${kept[@]}")
  done
done
"$ar" qc "$work/group.a" "$work"/*.o
mv "$work/group.a" "$archive"
rm -r "$work"
