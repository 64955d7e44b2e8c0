// The instructions of SPIR-V and their operands, from the Khronos grammar.

#ifndef MLIRFUZZ_CASE_SPIRVGRAMMAR_H
#define MLIRFUZZ_CASE_SPIRVGRAMMAR_H

#include "mlirfuzz/Case/SPIRV.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace mlirfuzz {

class SPIRVGrammar {
public:
  struct Kind;
  struct Enumerant {
    uint32_t value;
    std::vector<const Kind *> parameters;
  };
  /// A kind of operand.
  struct Kind {
    enum Class : uint8_t {
      Literal,
      String,
      Id,
      Type,
      Result,
      Enum,
      Mask,
      Pair
    } type;
    std::vector<Enumerant> enumerants;
    /// The halves of a pair.
    std::vector<const Kind *> parts;
  };
  struct Operand {
    const Kind *kind;
    bool isOptional, repeats;
  };
  struct Instruction {
    std::string name, category;
    std::vector<Operand> operands;
  };

  /// The grammar that is installed with this program.
  static const SPIRVGrammar &get();

  const std::map<uint16_t, Instruction> &instructions() const {
    return opcodes;
  }
  const Instruction *lookup(uint16_t opcode) const;

  /// The kind of each word of the operands of `instruction`.
  SmallVector<const Kind *> kindsOf(const SPIRVInstruction &instruction) const;

private:
  explicit SPIRVGrammar(const llvm::json::Object &grammar);

  std::map<std::string, Kind, std::less<>> kinds;
  std::map<uint16_t, Instruction> opcodes;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_SPIRVGRAMMAR_H
