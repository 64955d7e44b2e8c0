// Edits that let a test or a mutant run, and show all that it computes.

#ifndef MLIRFUZZ_LIB_MUTATE_PROGRAM_RUNNABLE_H
#define MLIRFUZZ_LIB_MUTATE_PROGRAM_RUNNABLE_H

#include "mlirfuzz/Mutate/IR/Editor.h"

namespace mlirfuzz {

/// Turns values from nowhere into arguments, and gives unused ones a use.
void closeProgram(Editor &editor);

/// Makes large sizes and bounds small. Returns whether there were any.
bool shrinkSizes(Editor &editor);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_MUTATE_PROGRAM_RUNNABLE_H
