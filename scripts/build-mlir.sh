#!/usr/bin/env bash
# Builds MLIR itself, with assertions and with the sanitizer and coverage flags
# in $CFLAGS and $CXXFLAGS. Configure mlirfuzz on it with MLIRFUZZ_PROFILE=none.
#
#   build-mlir.sh LLVM_PROJECT BUILD [CMAKE_ARGUMENT...]
#
# $MLIR_LIBRARIES names what to build beyond what mlirfuzz itself needs; by
# default, all that mlir-opt has.
set -euo pipefail
source=$1 build=$2
shift 2

# Blame needs the same debug information as the overlay has.
flags=$(grep -v '^#' "$(dirname "$(realpath "$0")")/../cmake/blame-flags.txt" | xargs)
cmake --log-level=WARNING -G Ninja -S "$source/llvm" -B "$build" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE= -DCMAKE_CXX_FLAGS_RELEASE="$flags" \
  -DLLVM_ENABLE_PROJECTS=mlir -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_TARGETS_TO_BUILD= \
  -DLLVM_ENABLE_PIC=OFF -DLLVM_USE_LINKER=lld -DLLVM_INCLUDE_{BENCHMARKS,EXAMPLES}=OFF \
  -DLLVM_ENABLE_{LIBEDIT,LIBXML2,ZLIB,ZSTD}=OFF "$@"
read -ra libraries <<<"${MLIR_LIBRARIES:-mlir-opt mlir-translate MLIRMlirOptMain}"
# TableGen runs under the sanitizer, and frees nothing.
ASAN_OPTIONS=detect_leaks=0 cmake --build "$build" --parallel "$(nproc)" --target \
  LLVM{FuzzMutate,Linker,ObjectYAML,Symbolize} MLIR{BytecodeWriter,Parser,Pass,Rewrite,TableGen} \
  MLIRSPIRV{Serialization,Deserialization} MLIRTarget{Cpp,IRDLToCpp,WasmImport} \
  MLIR{From,To}LLVMIRTranslationRegistration MLIRExportSMTLIB "${libraries[@]}"
