// An op for each hook that can be at fault: folder, parser, printer, verifier.

#include "Planted.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace planted;

static volatile char sink;

static Attribute plantedSplat(ShapedType type) {
  Attribute yes = BoolAttr::get(type.getContext(), true);
  return DenseElementsAttr::get(type, yes);
}

namespace planted {
template <typename ConcreteOp>
struct Rejectable : OpTrait::TraitBase<ConcreteOp, Rejectable> {
  static LogicalResult verifyTrait(Operation *op) {
    if (isRejected(op->getName().getStringRef()))
      return op->emitOpError("is no longer allowed");
    return success();
  }
};
} // namespace planted

namespace {
template <typename ConcreteOp, template <typename> class... Traits>
struct PlantedOp : Op<ConcreteOp, Rejectable, Traits...> {
  using Op<ConcreteOp, Rejectable, Traits...>::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

/// `%same = planted.equal %a, %b : tensor<4xi32>`
///
/// The fault `fold`: it makes a constant of a type with a dynamic size.
struct EqualOp
    : PlantedOp<EqualOp, OpTrait::NOperands<2>::Impl, OpTrait::OneResult,
                OpTrait::SameTypeOperands, MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EqualOp)
  using PlantedOp::PlantedOp;
  static StringRef getOperationName() { return "planted.equal"; }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}

  static Type resultFor(RankedTensorType type) {
    return type.clone(IntegerType::get(type.getContext(), 1));
  }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    SmallVector<OpAsmParser::UnresolvedOperand> operands;
    RankedTensorType type;
    if (parser.parseOperandList(operands, 2) ||
        parser.parseOptionalAttrDict(state.attributes) ||
        parser.parseColonType(type))
      return failure();
    state.addTypes(resultFor(type));
    return parser.resolveOperands(operands, type, state.operands);
  }

  void print(OpAsmPrinter &printer) {
    printer << ' ' << getOperands();
    printer.printOptionalAttrDict((*this)->getAttrs());
    printer << " : " << getOperand(0).getType();
  }

  LogicalResult verify() {
    auto type = dyn_cast<RankedTensorType>((*this)->getOperand(0).getType());
    if (!type || (*this)->getResult(0).getType() != resultFor(type))
      return emitOpError("needs ranked tensors, and gives one of i1");
    return success();
  }

  OpFoldResult fold(ArrayRef<Attribute>) {
    if (getOperand(0) != getOperand(1) || isFixed("fold"))
      return {};
    return plantedSplat(cast<ShapedType>((*this)->getResult(0).getType()));
  }
};

/// `%token = planted.launch async (%size) { ... }`
///
/// The fault `parser`: without `async`, a named result gets a null type. That
/// fails only after the op's parser has returned.
struct LaunchOp
    : PlantedOp<LaunchOp, OpTrait::OneRegion, OpTrait::NoTerminator> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LaunchOp)
  using PlantedOp::PlantedOp;
  static StringRef getOperationName() { return "planted.launch"; }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    Type index = parser.getBuilder().getIndexType();
    if (succeeded(parser.parseOptionalKeyword("async")))
      state.addTypes(index);
    else if (parser.getNumResults() && !isFixed("parser"))
      state.addTypes(Type());
    SmallVector<OpAsmParser::UnresolvedOperand> sizes;
    return failure(
        parser.parseOperandList(sizes, AsmParser::Delimiter::Paren) ||
        parser.resolveOperands(sizes, index, state.operands) ||
        parser.parseRegion(*state.addRegion()));
  }

  void print(OpAsmPrinter &printer) {
    printer << ((*this)->getNumResults() ? " async (" : " (")
            << (*this)->getOperands() << ") ";
    printer.printRegion(getRegion());
  }
};

/// `planted.label "text"`
///
/// The fault `printer`: it leaves out an empty text, which the parser needs.
struct LabelOp : PlantedOp<LabelOp, OpTrait::ZeroOperands, OpTrait::ZeroResults,
                           OpTrait::ZeroRegions> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LabelOp)
  using PlantedOp::PlantedOp;
  static StringRef getOperationName() { return "planted.label"; }
  StringAttr getText() { return (*this)->getAttrOfType<StringAttr>("text"); }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    std::string text;
    if (parser.parseString(&text))
      return failure();
    state.addAttribute("text", parser.getBuilder().getStringAttr(text));
    return success();
  }

  void print(OpAsmPrinter &printer) {
    if (!getText().empty() || isFixed("printer"))
      printer << ' ' << getText();
  }

  LogicalResult verify() {
    if (!getText())
      return emitOpError("needs the string 'text'");
    return success();
  }
};

/// `"planted.verified"() {size = 1} : () -> ()`
///
/// The fault `verifier`: it reads freed memory if the size is 0.
struct VerifiedOp : PlantedOp<VerifiedOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VerifiedOp)
  using PlantedOp::PlantedOp;
  static StringRef getOperationName() { return "planted.verified"; }

  LogicalResult verify() {
    auto size = (*this)->getAttrOfType<IntegerAttr>("size");
    if (!size || !size.getType().isSignlessInteger(64))
      return emitOpError("needs the i64 'size'");
    if (size.getInt() == 0 && !isFixed("verifier")) {
      delete[] keep(new char[8]);
      sink = *pointer;
    }
    return success();
  }
};
} // namespace

void planted::addOps(Dialect &dialect) {
  RegisteredOperationName::insert<EqualOp>(dialect);
  RegisteredOperationName::insert<LaunchOp>(dialect);
  RegisteredOperationName::insert<LabelOp>(dialect);
  RegisteredOperationName::insert<VerifiedOp>(dialect);
}
