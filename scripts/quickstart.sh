#!/usr/bin/env bash
# Installs, builds, fuzzes every target for two minutes and prints the findings.
#
#   quickstart.sh [DIR]      DIR is the campaign folder; by default out/
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/scripts/build.sh"
exec "$root/build/bin/mlirfuzz" run --time 2m --out "${1:-$root/out}"
