#!/usr/bin/env bash
# Checks all of the project's code. Needs the build that scripts/test.sh makes.
set -euo pipefail
cd "$(dirname "$(dirname "$(realpath "$0")")")"
scripts/install-packages.sh lint

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources
files '*.py' | xargs -0 /usr/bin/flake8
files 'benchmarks/*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir build/mypy
files '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet
echo "lint: clean"
