#!/usr/bin/env bash
# Installs, builds and runs the tests.
#
#   test.sh [--mlir 22|23|main] [CMAKE_ARGUMENT...]
set -euo pipefail
# shellcheck source=scripts/choose-mlir.sh
source "$(dirname "$(realpath "$0")")/choose-mlir.sh"

"$root/scripts/install-packages.sh" test benchmark
"$root/scripts/build.sh" --mlir "$mlir" -DMLIRFUZZ_BUILD_TESTS=ON "$@"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
