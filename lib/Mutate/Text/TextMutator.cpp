// Edits custom syntax token by token, so that each op's own parser sees input
// that is nearly right.

#include "TextEditor.h"

namespace mlirfuzz {

namespace {
class TextMutator : public Mutator {
public:
  explicit TextMutator(Materials &materials)
      : materials(materials), strategies(materials.scores) {
    strategies.add(spanStrategies());
    strategies.add(wordStrategies());
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    llvm::BumpPtrAllocator allocator;
    TextEditor editor{tokenize(parent.body), random, materials, allocator};
    if (Token *name = editor.pickOpName())
      materials.seeds.charge(*editor.asOp(*name));
    std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
    if (!arm)
      return std::nullopt;
    materials.scores.use(*arm);
    return Case{Format::Text, parent.pipeline, untokenize(editor.tokens)};
  }

private:
  Materials &materials;
  StrategySet<TextEditor> strategies;
};
} // namespace

std::unique_ptr<Mutator> makeTextMutator(Materials &materials) {
  return std::make_unique<TextMutator>(materials);
}

} // namespace mlirfuzz
