#!/usr/bin/env bash
# Unpacks the MLIR sources of the Debian package that owns FILE into DIR.
#
#   fetch-mlir-source.sh FILE DIR
#
# The deb-src entries are derived from the machine's own apt sources into a
# private folder, so this needs no root and changes no system file.
set -euo pipefail
owned_file=$1 destination=$2

if ! owner=$(dpkg-query --search "$owned_file" 2>/dev/null); then
  echo "error: no Debian package owns $owned_file; name the matching" \
    "llvm-project tree with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR" >&2
  exit 1
fi
# shellcheck disable=SC2016 # These are dpkg's variables.
source_package=$(dpkg-query --show \
  --showformat='${source:Package}=${source:Version}' "${owner%%:*}")

mkdir -p "$(dirname "$destination")"
work=$(mktemp -d "$destination.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{parts,lists/partial,cache,tree}
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
  sed -E 's/^deb[[:space:]]/deb-src /; s/^Types:.*/Types: deb-src/' "$list" \
    >"$work/parts/$(basename "$list")"
done
apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null
  -o "Dir::Etc::sourceparts=$work/parts" -o "Dir::State::lists=$work/lists"
  -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")

cd "$work"
# Third-party repositories often have no source index. The download below
# fails if the one that matters is missing.
"${apt[@]}" update 2>update.log || true
if ! "${apt[@]}" source --download-only "$source_package"; then
  cat update.log >&2
  echo "error: cannot download the source of $source_package; upgrade the" \
    "LLVM packages, or name a tree with -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR" >&2
  exit 1
fi
tar -xf ./*.orig.tar.xz -C tree --strip-components=1 --wildcards \
  --no-wildcards-match-slash '*/mlir' '*/cmake'
mv -T tree "$destination"
