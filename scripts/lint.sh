#!/usr/bin/env bash
# Checks all of the project's code. Needs the build that scripts/test.sh makes,
# and micromamba.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "$0")")")"
scripts/install-packages.sh lint

# Debian does not have actionlint.
[[ -x build/actionlint/bin/actionlint ]] ||
  micromamba create --quiet --yes --prefix "$PWD/build/actionlint" --channel conda-forge actionlint=1.7

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
files '.github/workflows/*.yml' 'examples/*.yml' | xargs -0 build/actionlint/bin/actionlint
files '*.py' | xargs -0 /usr/bin/flake8
files 'benchmarks/*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir build/mypy
# clang-tidy does not read the compiler's configuration, which names the C++ library.
library=$(dirname "$(clang++-22 -print-file-name=crtbegin.o)")
# Flang's headers are not installed here.
files '*.cpp' ':!examples/flang' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet \
  --extra-arg=--gcc-install-dir="$library"
echo "lint: clean"
