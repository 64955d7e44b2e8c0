// Strategies on SPIR-V control flow, which the deserializer has to structurize.

#include "SPIRVEditor.h"

namespace mlirfuzz {

static constexpr spv::Op kTerminators[] = {
    spv::OpBranch, spv::OpBranchConditional, spv::OpSwitch,
    spv::OpReturn, spv::OpReturnValue,       spv::OpUnreachable};

/// The indices of the labels of the function around the instruction `index`.
static SmallVector<size_t> labelsAround(SPIRVEditor &editor, size_t index) {
  const std::vector<SPIRVInstruction> &code = editor.code();
  while (index && code[index].opcode != spv::OpFunction)
    --index;
  SmallVector<size_t> labels;
  for (; index < code.size() && code[index].opcode != spv::OpFunctionEnd;
       ++index)
    if (code[index].opcode == spv::OpLabel && !code[index].operands.empty())
      labels.push_back(index);
  return labels;
}

static uint32_t pickLabel(SPIRVEditor &editor, size_t near) {
  SmallVector<size_t> labels = labelsAround(editor, near);
  return labels.empty() ? editor.newId()
                        : editor.code()[editor.random.pick(labels)].operands[0];
}

/// A value of boolean type: one that is there, or a new constant. Moves `index`
/// past what it inserts.
static uint32_t pickCondition(SPIRVEditor &editor, size_t &index) {
  if (auto branch = editor.pickOpcode(spv::OpBranchConditional);
      branch && !editor.code()[*branch].operands.empty() &&
      editor.random.oneIn(2))
    return editor.code()[*branch].operands[0];
  std::optional<size_t> type = editor.pickOpcode(spv::OpTypeBool);
  if (!type) {
    editor.insert(*(type = 0), spv::OpTypeBool, editor.newId());
    ++index;
  }
  uint32_t constant = editor.newId();
  editor.insert(*type + 1,
                editor.random.pick({spv::OpConstantTrue, spv::OpConstantFalse}),
                {editor.resultOf(editor.code()[*type]), constant});
  index += *type < index;
  return constant;
}

/// Changes a label in a branch, a merge or a phi.
static bool retarget(SPIRVEditor &editor) {
  std::optional<size_t> index =
      editor.pickOpcode({spv::OpBranch, spv::OpBranchConditional, spv::OpSwitch,
                         spv::OpSelectionMerge, spv::OpLoopMerge, spv::OpPhi});
  if (!index)
    return false;
  SmallVector<size_t> labels = labelsAround(editor, *index);
  auto &operands = editor.code()[*index].operands;
  auto kinds = editor.grammar.kindsOf(editor.code()[*index]);
  size_t at = editor.random.weighted(operands.size(), [&](size_t at) {
    return kinds[at]->type == SPIRVGrammar::Kind::Id &&
           llvm::any_of(labels, [&](size_t label) {
             return editor.code()[label].operands[0] == operands[at];
           });
  });
  if (at < operands.size())
    operands[at] = pickLabel(editor, *index);
  return at < operands.size();
}

static bool replaceTerminator(SPIRVEditor &editor) {
  std::optional<size_t> found = editor.pickOpcode(kTerminators);
  if (!found)
    return false;
  size_t index = *found;
  spv::Op opcode = editor.random.oneIn(2) ? spv::OpBranchConditional
                                          : editor.random.pick(kTerminators);
  SmallVector<uint32_t, 6> operands;
  if (opcode == spv::OpBranch)
    operands = {pickLabel(editor, index)};
  else if (opcode == spv::OpBranchConditional)
    operands = {pickCondition(editor, index), pickLabel(editor, index),
                pickLabel(editor, index)};
  else if (opcode == spv::OpSwitch)
    operands = {editor.pickValue(), pickLabel(editor, index), 0,
                pickLabel(editor, index)};
  else if (opcode == spv::OpReturnValue)
    operands = {editor.pickValue()};
  editor.code()[index] = {static_cast<uint16_t>(opcode), operands};
  return true;
}

/// Adds, removes or changes the merge instruction before a terminator.
static bool changeMerge(SPIRVEditor &editor) {
  std::optional<size_t> found = editor.pickOpcode(kTerminators);
  if (!found || *found == 0)
    return false;
  size_t index = *found;
  if (uint16_t before = editor.code()[index - 1].opcode;
      before == spv::OpSelectionMerge || before == spv::OpLoopMerge) {
    editor.code().erase(editor.code().begin() + --index);
    if (editor.random.oneIn(2))
      return true;
  }
  if (editor.random.oneIn(2))
    editor.insert(index, spv::OpSelectionMerge, {pickLabel(editor, index), 0});
  else
    editor.insert(index, spv::OpLoopMerge,
                  {pickLabel(editor, index), pickLabel(editor, index), 0});
  return true;
}

static bool splitBlock(SPIRVEditor &editor) {
  std::optional<size_t> label = editor.pickOpcode(spv::OpLabel);
  if (!label)
    return false;
  size_t index = *label + 1;
  while (index < editor.code().size() &&
         !llvm::is_contained(kTerminators, editor.code()[index].opcode) &&
         !editor.random.oneIn(3))
    ++index;
  uint32_t id = editor.newId();
  editor.insert(index, spv::OpLabel, id);
  editor.insert(index, spv::OpBranch, id);
  return true;
}

static bool addPhi(SPIRVEditor &editor) {
  std::optional<size_t> label = editor.pickOpcode(spv::OpLabel);
  if (!label)
    return false;
  SmallVector<uint32_t> operands = {editor.pickType(), editor.newId()};
  for (size_t count = editor.random.below(3); count; --count)
    operands.append({editor.pickValue(), pickLabel(editor, *label)});
  editor.insert(*label + 1, spv::OpPhi, operands);
  return true;
}

static bool reorderBlocks(SPIRVEditor &editor) {
  std::optional<size_t> label = editor.pickOpcode(spv::OpLabel);
  SmallVector<size_t> cuts =
      label ? labelsAround(editor, *label) : SmallVector<size_t>();
  if (cuts.size() < 2)
    return false;
  size_t end = cuts.back();
  while (end < editor.code().size() &&
         editor.code()[end].opcode != spv::OpFunctionEnd)
    ++end;
  cuts.push_back(end);
  editor.random.shuffle(cuts);
  std::sort(cuts.begin(), cuts.begin() + 3);
  auto begin = editor.code().begin();
  std::rotate(begin + cuts[0], begin + cuts[1], begin + cuts[2]);
  return true;
}

ArrayRef<Strategy<SPIRVEditor>> spirvControlFlowStrategies() {
  static constexpr Strategy<SPIRVEditor> table[] = {
      {"spirv-retarget", 12, retarget},
      {"spirv-terminator", 6, replaceTerminator},
      {"spirv-merge", 5, changeMerge},
      {"spirv-split-block", 3, splitBlock},
      {"spirv-phi", 3, addPhi},
      {"spirv-block-order", 3, reorderBlocks}};
  return table;
}

} // namespace mlirfuzz
