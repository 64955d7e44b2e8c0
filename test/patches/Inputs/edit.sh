#!/usr/bin/env bash
# Prints the diff that a sed script makes of a file of MLIR's source.
#
#   edit.sh TREE FILE SCRIPT
set -euo pipefail
tree=$1 file=$2 script=$3

# A script that changes nothing is a mistake.
if sed "$script" "$tree/$file" | diff -u --label "a/$file" --label "b/$file" "$tree/$file" -; then
  exit 1
fi
