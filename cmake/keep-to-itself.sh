#!/usr/bin/env bash
# Moves the archive FROM to TO, and makes its copies of the inline functions of
# installed headers local. Else they would take the place of the copies that all
# other code calls. That would slow it down, and a patch that merely uses another
# such function would change how unrelated code fails.
#
#   keep-to-itself.sh LLVM_AR FROM TO
set -euo pipefail
ar=$1 from=$2 to=$3

"${ar%ar}nm" --defined-only --no-sort --line-numbers "$from" |
  awk '$2 == "W" && !/mlir\/(test\/)?lib\// { print $3 }' >"$to.local"
"${ar%ar}objcopy" --remove-section=.group --localize-symbols="$to.local" "$from" "$to"
rm "$from" "$to.local"
