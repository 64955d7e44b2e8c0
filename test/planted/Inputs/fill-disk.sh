#!/usr/bin/env bash
# Fills a small disk under a running campaign, then frees it again.
set -eu
mount -t tmpfs -o size=32m tmpfs disk
run() { planted-mlirfuzz run --no-default-seeds --jobs 1 --time 3m --out disk/out "$@"; }
fill() { cat /dev/zero >>disk/filler 2>/dev/null || true; }

run --seeds assertion.mlir --until plantedAssertion >/dev/null 2>&1
rm disk/out/workers/*.json || true
run --seeds assertion.mlir &
campaign=$!
until compgen -G 'disk/out/workers/*.json' >/dev/null; do sleep 0.1; done
while kill -0 $campaign 2>/dev/null; do
  fill
  sleep 0.1
done
wait $campaign || echo "status $?"
fill
run --seeds assertion.mlir || echo "status $?"

rm disk/filler
run --seeds freed.mlir --until plantedUseAfterFree 2>/dev/null
echo resumed
