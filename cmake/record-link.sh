#!/usr/bin/env bash
# Runs a link command, and records it in FILE for extend.sh: the current folder,
# then the command without its outputs, one word a line.
#
#   record-link.sh FILE COMMAND...
set -euo pipefail
file=$1
shift

"$@"
mkdir -p "$(dirname "$file")"
{
  pwd
  while (($#)); do
    case "$1 ${2:-}" in
    '-o '* | '-Xlinker --dependency-file='*) shift ;;
    -Wl,--dependency-file=*) ;;
    *) printf '%s\n' "$1" ;;
    esac
    shift
  done
} >"$file"
