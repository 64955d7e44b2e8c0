#!/usr/bin/env bash
# Checks a folder as OSS-Fuzz checks $OUT, and prints each target that passes.
#
#   check-build.sh OUT address|coverage
#
# The facts are from bad_build_check, run_fuzzer and coverage, and from the
# Dockerfile, in OSS-Fuzz's infra/base-images/base-runner.
set -euo pipefail
out=$(realpath "$1") sanitizer=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LLVM_PROFILE_FILE=$scratch/start.profraw
export ASAN_OPTIONS=alloc_dealloc_mismatch=0:allocator_may_return_null=1:\
allocator_release_to_os_interval_ms=500:check_malloc_usable_size=0:detect_container_overflow=1:\
detect_odr_violation=0:detect_leaks=1:detect_stack_use_after_return=1:fast_unwind_on_fatal=0:\
handle_abort=1:handle_segv=1:handle_sigill=1:max_uar_stack_size_log=16:print_scariness=1:\
quarantine_size_mb=10:strict_memcmp=1:symbolize=1:use_sigaltstack=1:dedup_token_length=3

# The lines of one section of a target's options, as key=value.
options() { sed -n "/^\[$2\]/,/^$/s/ = /=/p" "$1.options"; }

# Starts a target as run_fuzzer does, without its seed corpus.
run_fuzzer() {
  local own
  mapfile -t own < <(options "$1" libfuzzer)
  ASAN_OPTIONS=$ASAN_OPTIONS:$(options "$1" asan | paste -sd:) \
    "$out/$1" -- -rss_limit_mb=2560 -timeout=25 "${@:2}" "${own[@]/#/-}" -dict="$1.dict" </dev/null 2>&1
}

check_address() {
  local edges
  edges=$(sed -n 's/.*(\([0-9]*\) inline 8-bit counters).*/\1/p' <<<"$log")
  test "$edges" -ge 100
  # Disassembling is slow, so it stops at the thousandth call, and skips copies.
  cmp -s "$1" "${disassembled:-/dev/null}" ||
    test "$(objdump -d "$1" | grep -c -m 1000 'call.*<__asan' || true)" -eq 1000
  disassembled=$1
}

# A merge of some seeds writes a profile, in which the target has run them.
check_coverage() {
  mkdir "$scratch/$1"{,.merged}
  unzip -q "$1_seed_corpus.zip" -d "$scratch/$1" "$(unzip -Z1 "$1_seed_corpus.zip" | tail -n 1)"
  LLVM_PROFILE_FILE=$scratch/$1.%1m.profraw \
    "$out/$1" -merge=1 -timeout=100 "$scratch/$1"{.merged,} </dev/null >"$scratch/log" 2>&1
  llvm-profdata show --function=LLVMFuzzerTestOneInput "$scratch/$1".*.profraw |
    grep 'Function count: [1-9]' >/dev/null
}

cd "$out"
while read -r name; do
  test -s "$name.dict" -a -s "$name.options"
  unzip -qt "${name}_seed_corpus.zip" >/dev/null
  # What is not the C library comes from the folder.
  test -z "$(ldd "$out/$name" | grep '=>' | grep -Ev "=> $out/lib/|lib(c|m|dl|rt|pthread|resolv)\.so")"
  log=$(run_fuzzer "$name" -seed=1337 -runs=4)
  grep -q 'Done 4 runs' <<<"$log"
  "check_$sanitizer" "$name"
  echo "$name"
done < <(find . -type f -executable -exec grep -l LLVMFuzzerTestOneInput {} + | cut -c3-)
