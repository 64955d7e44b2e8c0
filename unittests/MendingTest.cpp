// Edits whose numbers and types must agree with others.

#include "Surroundings.h"

#include "mlirfuzz/Mutate/IR/Mending.h"
#include "mlirfuzz/Support/Text.h"

#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::HasSubstr;
using testing::Not;

static constexpr llvm::StringLiteral kSlice = R"(
func.func @f(%t: tensor<8xf32>) -> tensor<4xf32> {
  %0 = math.sqrt %t : tensor<8xf32>
  %1 = tensor.extract_slice %0[3] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
})";

namespace {
class Mending : public testing::Test {
protected:
  Editor edit(StringRef text) {
    module = around.workspace.parse(text);
    return {cast<mlir::ModuleOp>(*module), random, vocabulary, around.context};
  }

  /// The slice with `from` replaced by `to`, and mended; empty if that fails.
  std::string mended(StringRef from, StringRef to, StringRef subject) {
    Editor editor = edit(replaceAll(kSlice, from, to));
    editor.subject = mlir::OperationName(subject, module->getContext());
    std::optional<std::string> complaint = editor.complaintAbout(*module);
    EXPECT_TRUE(complaint);
    if (!mend(editor, complaint.value_or("")))
      return "";
    EXPECT_FALSE(editor.complaintAbout(*module));
    return printCustom(*module);
  }

  Surroundings around{{}, {}};
  Vocabulary vocabulary{around.workspace.context()};
  Random random{1};
  OwnedOp module;
};
} // namespace

TEST_F(Mending, GivesAResultTheTypeThatTheVerifierNames) {
  std::string text = mended("[4]", "[2]", "tensor.extract_slice");
  EXPECT_THAT(text, HasSubstr("tensor<8xf32> to tensor<2xf32>"));
  EXPECT_THAT(text, HasSubstr(") -> tensor<2xf32>"));
}

TEST_F(Mending, ErasesAnOpThatObjectsUnlessTheEditIsAboutIt) {
  std::string text = mended("f32", "i32", "tensor.extract_slice");
  EXPECT_THAT(text, HasSubstr("tensor<8xi32> to tensor<4xi32>"));
  EXPECT_THAT(text, Not(HasSubstr("math.sqrt")));
  EXPECT_EQ(mended("f32", "i32", "math.sqrt"), "");
}

TEST_F(Mending, ANumberOfAListCanBecomeAnOperand) {
  const Strategy<Editor> *strategy =
      llvm::find_if(operandStrategies(),
                    [](auto &row) { return row.name == "operand-for-number"; });
  std::vector<std::string> valid;
  for (int attempt = 0; attempt < 100; ++attempt)
    if (Editor editor = edit(kSlice);
        strategy->apply(editor) && !editor.complaintAbout(*module))
      valid.push_back(printCustom(*module));
  EXPECT_THAT(valid, testing::Contains(
                         testing::ContainsRegex(R"(\[%[^ ]+\] \[4\] \[1\])")));
  EXPECT_THAT(valid, testing::Contains(HasSubstr("[3] [4] [%")));
}
