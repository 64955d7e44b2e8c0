#!/usr/bin/env bash
# Installs, builds, fuzzes every target for two minutes and prints the findings.
#
#   quickstart.sh [DIR]      DIR is the campaign folder; by default out/
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/scripts/build.sh"
# Findings come fastest at the start. Triage gets a core, so that it keeps up.
exec "$root/build/bin/mlirfuzz" run --time 2m --jobs "$(nproc --ignore=1)" --out "${1:-$root/out}"
