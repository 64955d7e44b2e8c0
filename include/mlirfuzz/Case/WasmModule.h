// WebAssembly binaries, taken apart into the numbers that they are made of.
// What is decoded need not be valid.

#ifndef MLIRFUZZ_CASE_WASMMODULE_H
#define MLIRFUZZ_CASE_WASMMODULE_H

#include "mlirfuzz/Support/LLVM.h"

#include <map>
#include <optional>
#include <vector>

namespace mlirfuzz {

inline constexpr StringRef kWasmHeader("\0asm\1\0\0\0", 8);

namespace wasm_code {
enum Type : uint8_t {
  NoType = 0x40,
  ExternRef = 0x6f,
  FuncRef,
  V128 = 0x7b,
  F64,
  F32,
  I64,
  I32
};
enum Section : uint8_t {
  Custom,
  Types,
  Imports,
  Functions,
  Tables,
  Memories,
  Globals,
  Exports,
  Start,
  Elements,
  Code,
  Data,
  DataCount
};
enum Opcode : uint8_t {
  Block = 0x02,
  Loop,
  If,
  Else,
  End = 0x0b,
  Branch,
  BranchIf,
  Return = 0x0f,
  Call,
  LocalGet = 0x20,
  LocalSet,
  LocalTee,
  GlobalGet,
  GlobalSet,
  ConstI32 = 0x41,
  ConstI64,
  ConstF32,
  ConstF64,
  LastNumeric = 0xc4
};
} // namespace wasm_code

inline constexpr uint8_t kWasmValueTypes[] = {
    wasm_code::I32,  wasm_code::I64,     wasm_code::F32,      wasm_code::F64,
    wasm_code::V128, wasm_code::FuncRef, wasm_code::ExternRef};

struct WasmAtom {
  /// The letters stand for the kinds in the grammars of WasmModule.cpp.
  enum Kind : char {
    Opcode = 'o',
    Type = 't',
    /// A byte that chooses among a few forms.
    Tag = 'g',
    /// An index or a size.
    Unsigned = 'u',
    /// The length of the list that follows it.
    Count = 'c',
    Signed = 's',
    /// A value type, NoType or the index of a function type, all as signed.
    BlockType = 'b',
    Float = 'f',
    Double = 'd',
    Name = 'n',
    /// Bytes that are not taken apart.
    Raw = 'r'
  } kind;
  int64_t value = 0;
  /// Of a name, and raw ones.
  std::string bytes;
};

/// An entry of a section, or an instruction.
using WasmItem = std::vector<WasmAtom>;

inline uint8_t opcodeOf(const WasmItem &instruction) {
  return instruction.front().value;
}

/// The kinds of the atoms that follow `opcode`.
StringRef immediatesOf(uint8_t opcode);

struct WasmBody {
  /// Each is a number and a type.
  std::vector<WasmItem> locals;
  /// Without the last `end`.
  std::vector<WasmItem> code;

  /// The `end` of the construct that starts at `index`; `index` if none does.
  size_t endOf(size_t index) const;
};

struct WasmModule {
  /// By id, but for the code. One that is not taken apart is one raw item.
  std::map<uint8_t, std::vector<WasmItem>> sections;
  std::vector<WasmBody> bodies;

  /// Reads as much as is whole; none without a header.
  static std::optional<WasmModule> decode(StringRef bytes);
  std::string encode() const;

  void eraseFunction(size_t index);
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_WASMMODULE_H
