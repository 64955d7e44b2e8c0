#!/usr/bin/env bash
# Installs, builds and runs the tests. Arguments go to CMake.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/scripts/install-packages.sh" test benchmark
"$root/scripts/build.sh" -DMLIRFUZZ_BUILD_TESTS=ON "$@"
ctest --test-dir "$root/build" --output-on-failure --no-tests=error
