#!/usr/bin/env bash
# Installs what is missing and builds into build/. Arguments go to CMake.
#
#   build.sh [-DMLIRFUZZ_PROFILE=all] ...
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/scripts/install-packages.sh"
cmake --log-level=WARNING -G Ninja -S "$root" -B "$root/build" \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 "$@"
cmake --build "$root/build" --parallel "$(nproc)"
