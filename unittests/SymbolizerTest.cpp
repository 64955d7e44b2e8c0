#include "Overlay.h"

#include "mlirfuzz/Runtime/Coverage.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Symbols/Symbolizer.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "gtest/gtest.h"

using namespace mlirfuzz;

TEST(Symbolizer, AgreesWithThatOfLLVM) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  llvm::symbolize::LLVMSymbolizer reference;
  Random random(1);
  size_t inlined = 0;
  for (int count = 0; count < 500; ++count) {
    // These lie in a few units, each of which takes LLVM a second.
    uintptr_t address = random.pick(coveragePoints().take_front(20000)).address;
    llvm::DIInliningInfo wanted = llvm::cantFail(
        reference.symbolizeInlinedCode(programPath(), {address}));
    std::vector<Frame> frames =
        DebugInfoReader().framesAt(locateAddress(address));
    ASSERT_EQ(frames.size(), wanted.getNumberOfFrames());
    inlined += frames.size() > 1;
    for (auto [index, frame] : llvm::enumerate(frames)) {
      const llvm::DILineInfo &line = wanted.getFrame(index);
      Frame same = Frame::make(line.FunctionName, line.FileName, line.Line,
                               line.StartLine);
      EXPECT_EQ(frame.function, same.function);
      EXPECT_EQ(frame.line, same.line);
    }
  }
  EXPECT_GT(inlined, 100U);
}
