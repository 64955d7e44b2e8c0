#!/usr/bin/env bash
# Writes FILE, a stand-in for another revision of PROGRAM in which the planted
# faults in the list FIXED are fixed.
#
#   baseline.sh FILE PROGRAM FIXED
set -euo pipefail

mkdir -p "$(dirname "$1")"
printf '#!/bin/sh\nPLANTED_FIXED=%s exec %s "$@"\n' "$3" "$2" >"$1"
chmod +x "$1"
