#!/usr/bin/env bash
# Installs what is missing and builds into build/, build-23/ or build-main/.
#
#   build.sh [--mlir 22|23|main] [CMAKE_ARGUMENT...]
set -euo pipefail
# shellcheck source=scripts/choose-mlir.sh
source "$(dirname "$(realpath "$0")")/choose-mlir.sh"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/mlirfuzz

"$root/scripts/install-packages.sh"
if [[ $mlir == 22 ]]; then
  set -- -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 "$@"
elif [[ ! -e $build/build.ninja ]]; then
  # From now on the folder stays on this revision.
  "$root/scripts/fetch-mlir.sh" "$mlir" --build
  set -- --fresh --toolchain "$(realpath "$cache/$mlir/toolchain.cmake")" "$@"
fi
cmake --log-level=WARNING -G Ninja -S "$root" -B "$build" "$@"
cmake --build "$build" --parallel "$(nproc)"
