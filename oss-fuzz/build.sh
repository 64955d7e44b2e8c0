#!/usr/bin/env bash
# Builds the harnesses into $OUT, as OSS-Fuzz and ClusterFuzzLite expect them.
# Arguments go to mlirfuzz's CMake.
#
# MLIR is built from $SRC/llvm-project with the given flags. If $MLIR_DIR names
# an installed MLIR instead, the overlay is built on that.
set -euo pipefail
root=$SRC/mlirfuzz build=$WORK/mlirfuzz

if [[ ! $SANITIZER/$FUZZING_ENGINE =~ ^(address|coverage)/libfuzzer$ ]]; then
  echo "error: mlirfuzz needs SANITIZER=address or coverage, and FUZZING_ENGINE=libfuzzer" >&2
  exit 1
fi

if [[ ! ${MLIR_DIR:-} ]]; then
  "$root/scripts/build-mlir.sh" "$SRC/llvm-project" "$WORK/llvm"
  MLIR_DIR=$WORK/llvm/lib/cmake/mlir
  set -- -DMLIRFUZZ_PROFILE=none -DMLIRFUZZ_LLVM_SOURCE_DIR="$SRC/llvm-project" "$@"
fi
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
cmake --log-level=WARNING -G Ninja -S "$root" -B "$build" -DMLIR_DIR="$MLIR_DIR" \
  -DMLIRFUZZ_LIBFUZZER="$LIB_FUZZING_ENGINE" -DMLIRFUZZ_AFL_RUNTIME=OFF \
  -DCMAKE_BUILD_RPATH='$ORIGIN/lib' -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags "$@"
ASAN_OPTIONS=detect_leaks=0 cmake --build "$build" --parallel "$(nproc)" --target upstream

share=$OUT/share/mlirfuzz
rm -rf "$share"
mkdir -p "$share" "$OUT/lib"
tar -C "$build/share/mlirfuzz" --exclude=./{source,link,extend} -c . | tar -C "$share" -x
# With this list inputs run in a child process, whose coverage is never written.
[[ $SANITIZER == coverage ]] || cp "$root/oss-fuzz/known.txt" "$share"
# The runner has the C library and little else.
ldd "$build/bin/mlirfuzz-libfuzzer" |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/lib"

for harness in "$build"/bin/mlir-*-fuzzer; do
  name=$(basename "$harness") target=${name#mlir-}
  target=${target%-fuzzer}
  case $target in
  spirv-deserializer) seeds=spirv dictionary=spirv ;;
  llvm-import) seeds=llvm dictionary=llvm ;;
  wasm-import) seeds=wasm dictionary=wasm ;;
  *-export | spirv-serializer) seeds=$target dictionary=mlir ;;
  bytecode) seeds=bytecode dictionary=mlir ;;
  *) seeds=ir dictionary=mlir ;;
  esac
  cp -L "$harness" "$OUT/$name"
  cp "$share/dictionaries/$dictionary.dict" "$OUT/$name.dict"
  cp "$root/oss-fuzz/harness.options" "$OUT/$name.options"
  rm -f "$OUT/${name}_seed_corpus.zip"
  zip -qrj "$OUT/${name}_seed_corpus.zip" "$share/seeds/$seeds" "$share/corpus/$target"
done
