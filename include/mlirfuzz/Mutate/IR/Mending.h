// Most edits of a type or a size leave some op that disagrees. This changes the
// module further until it is valid again, by what the verifier says.

#ifndef MLIRFUZZ_MUTATE_IR_MENDING_H
#define MLIRFUZZ_MUTATE_IR_MENDING_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

/// Makes each function's type say what its body takes and returns.
void updateFunctionTypes(Editor &editor);

/// Returns whether the module, which has drawn `complaint`, is now valid. Ops
/// like the editor's subject always stay.
bool mend(Editor &editor, std::string complaint);

} // namespace mlirfuzz

#endif // MLIRFUZZ_MUTATE_IR_MENDING_H
