#!/usr/bin/env bash
# Checks a folder as OSS-Fuzz checks $OUT, and prints each target that passes.
set -euo pipefail
out=$(realpath "$1")

while read -r harness; do
  test -s "$harness.dict" -a -s "$harness.options"
  unzip -qt "${harness}_seed_corpus.zip" >/dev/null
  # What is not the C library comes from the folder.
  test -z "$(ldd "$harness" | grep '=>' | grep -v "=> $out/lib/\|libc.so\|libm.so\|libresolv.so")"
  log=$(ASAN_OPTIONS=detect_leaks=1:handle_abort=1:handle_segv=1:allocator_release_to_os_interval_ms=500 \
    "$harness" -rss_limit_mb=2560 -timeout=25 -seed=1337 -runs=4 -dict="$harness.dict" 2>&1)
  grep -q 'Done 4 runs' <<<"$log"
  edges=$(sed -n 's/.*(\([0-9]*\) inline 8-bit counters).*/\1/p' <<<"$log")
  test "$edges" -ge 100
  # Disassembling all would take minutes, and the first thousand are enough.
  test "$(objdump -d "$harness" | grep -c -m 1000 'call.*<__asan' || true)" -eq 1000
  basename "$harness"
done < <(find "$out" -type f -executable -exec grep -l LLVMFuzzerTestOneInput {} +)
