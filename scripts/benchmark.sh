#!/usr/bin/env bash
# Installs, builds, and compares mlirfuzz with other ways to fuzz MLIR's passes.
# It takes about 90 minutes, and resumes. See --help.
set -euo pipefail
# The figures are of the build's own profile.
export MLIRFUZZ_ON_DEMAND=0
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/scripts/install-packages.sh" benchmark
"$root/scripts/build.sh"
exec /usr/bin/python3 "$root/benchmarks/compare" "$@"
