#!/usr/bin/env bash
# Installs the Debian packages that are missing, and fetches the stock tools of
# MLIR's main.
#
#   install-packages.sh [test] [lint] [benchmark]
#
# Without arguments, those that the build and the product need.
set -euo pipefail

packages=(ninja-build xz-utils patchelf clang-22 lld-22 llvm-22-dev
  libclang-rt-22-dev libmlir-22-dev mlir-22-tools spirv-headers spirv-tools wabt afl++)
for group in "$@"; do
  case $group in
  test)
    packages+=(libgtest-dev libgmock-dev llvm-22-tools python3 mlir-19-tools chromium
      chromium-driver python3-selenium zip unzip strace git)
    # Debian 13 has dropped this one.
    ! grep -qx VERSION_CODENAME=bookworm /etc/os-release || packages+=(mlir-16-tools)
    ;;
  benchmark) packages+=(python3 python3-matplotlib python3-psutil) ;;
  lint) packages+=(clang-format-22 clang-tidy-22 shellcheck flake8 mypy) ;;
  *)
    echo "usage: $0 [test] [lint] [benchmark]" >&2
    exit 2
    ;;
  esac
done

if ! command -v apt-get >/dev/null; then
  echo "error: this script needs apt. Install the equivalents of" \
    "${packages[*]}, then follow docs/building.md." >&2
  exit 1
fi

missing=()
for package in "${packages[@]}"; do
  # shellcheck disable=SC2016 # This is dpkg's variable.
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
  echo "Installing ${missing[*]}"
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
fi

# Once a week is enough to look for a newer snapshot.
main=${XDG_CACHE_HOME:-$HOME/.cache}/mlirfuzz/main
if [[ ! -v MLIRFUZZ_MAIN_OPT && ! (-e $main && $(find "$main" -mtime -7)) ]]; then
  "$(dirname "$(realpath "$0")")/fetch-mlir.sh" main ||
    echo "warning: findings cannot be tried on today's main until that works" >&2
fi
