#!/usr/bin/env bash
exec "$SRC/mlirfuzz/oss-fuzz/build.sh" "$@"
