// Edits custom syntax token by token, so that each op's own parser sees input
// that is nearly right.

#include "TextEditor.h"

namespace mlirfuzz {

namespace {
class TextMutator : public Mutator {
public:
  explicit TextMutator(MutationContext &context)
      : context(context), strategies(context.scores) {
    strategies.add(spanStrategies());
    strategies.add(wordStrategies());
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    llvm::BumpPtrAllocator allocator;
    TextEditor editor{tokenize(parent.body), random, context, allocator};
    if (Token *name = editor.pickOpName())
      context.seeds.charge(*editor.asOp(*name));
    std::optional<Scoreboard::Arm> arm = strategies.apply(editor, random);
    if (!arm)
      return std::nullopt;
    context.scores.use(*arm);
    return Case{Format::Text, parent.pipeline, untokenize(editor.tokens)};
  }

private:
  MutationContext &context;
  StrategySet<TextEditor> strategies;
};
} // namespace

std::unique_ptr<Mutator> makeTextMutator(MutationContext &context) {
  return std::make_unique<TextMutator>(context);
}

} // namespace mlirfuzz
