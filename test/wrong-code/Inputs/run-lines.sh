#!/usr/bin/env bash
# Runs the RUN lines of a lit test.
set -euo pipefail
bash -o pipefail -c "$(sed -n 's|^// RUN: ||p' "$1" | sed "s|%s|$1|g")"
