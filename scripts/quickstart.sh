#!/usr/bin/env bash
# Installs, builds, fuzzes every target for two minutes and prints the findings.
#
#   quickstart.sh [--mlir 22|23|main] [DIR]
#
# DIR is the campaign folder; by default out/, out-23/ or out-main/.
set -euo pipefail
# shellcheck source=scripts/choose-mlir.sh
source "$(dirname "$(realpath "$0")")/choose-mlir.sh"

"$root/scripts/build.sh" --mlir "$mlir"
# Findings come fastest at the start. Triage gets a core, so that it keeps up.
exec "$build/bin/mlirfuzz" run --time 2m --jobs "$(nproc --ignore=1)" \
  --out "${1:-$root/out${build#"$root/build"}}"
