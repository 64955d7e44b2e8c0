#!/usr/bin/env bash
# Installs the link commands that record-link.sh has recorded in the build folder
# BUILD, with the inputs that they take from there.
#
#   install-links.sh BUILD PREFIX
set -euo pipefail
build=$1 prefix=$(realpath "$2")
inputs=$prefix/lib/mlirfuzz/link

mkdir -p "$inputs" "$prefix/share/mlirfuzz/link"
cd "$build"
sed 's|^".*/|"../overlay/|' overlay.rsp >"$inputs/overlay.rsp"
for record in share/mlirfuzz/link/*; do
  {
    echo ../../../lib/mlirfuzz/link
    while read -r word; do
      word=${word//"$build/lib/mlirfuzz/"/../}
      word=${word/"$build/"/}
      [[ $word != [^/-]*.[ao] ]] || cp --parents "$word" "$inputs"
      printf '%s\n' "$word"
    done < <(tail -n +2 "$record")
  } >"$prefix/$record"
done
