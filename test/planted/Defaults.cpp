// Two ops with one fault, `default`: an attribute of the wrong kind takes the
// default of their `rounding` away, and their printers rely on it.

#include "Planted.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace planted;

static constexpr StringLiteral kName = "rounding";

namespace planted {
struct Rounding {
  StringAttr mode;
  bool operator==(const Rounding &) const = default;
};
} // namespace planted

namespace {
/// What TableGen would write for a string attribute with a default.
template <typename ConcreteOp>
struct RoundingOp : Op<ConcreteOp, BytecodeOpInterface::Trait> {
  using Op<ConcreteOp, BytecodeOpInterface::Trait>::Op;
  using Properties = Rounding;
  using Complain = function_ref<InFlightDiagnostic()>;

  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  StringAttr getMode() { return this->getProperties().mode; }

  static void populateDefaultProperties(OperationName name, Rounding &stored) {
    if (!stored.mode)
      stored.mode = StringAttr::get(name.getIdentifier().getContext(), "even");
  }

  static std::optional<Attribute>
  getInherentAttr(MLIRContext *, const Rounding &stored, StringRef name) {
    return name == kName ? std::optional<Attribute>(stored.mode) : std::nullopt;
  }

  static void setInherentAttr(Rounding &stored, StringRef, Attribute value) {
    auto mode = dyn_cast_if_present<StringAttr>(value);
    if (mode || !isFixed("default"))
      stored.mode = mode;
  }

  static void populateInherentAttrs(MLIRContext *, const Rounding &stored,
                                    NamedAttrList &all) {
    if (stored.mode)
      all.append(kName, stored.mode);
  }

  /// Main asks for this in place of populateInherentAttrs().
  static void
  walkInherentAttrs(MLIRContext *, Rounding &stored,
                    function_ref<void(StringRef, Attribute &)> visit) {
    Attribute mode = stored.mode;
    if (mode)
      visit(kName, mode);
    stored.mode = dyn_cast_if_present<StringAttr>(mode);
  }

  static LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &,
                                           Complain) {
    return success();
  }

  static LogicalResult setPropertiesFromAttr(Rounding &stored, Attribute value,
                                             Complain complain) {
    if (!(stored.mode = dyn_cast<StringAttr>(value)))
      return complain() << "the properties must be a string";
    return success();
  }

  static Attribute getPropertiesAsAttr(MLIRContext *, const Rounding &stored) {
    return stored.mode;
  }

  static llvm::hash_code computePropertiesHash(const Rounding &stored) {
    return hash_value(stored.mode);
  }

  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    return reader.readOptionalAttribute(
        state.getOrAddProperties<Rounding>().mode);
  }

  void writeProperties(DialectBytecodeWriter &writer) {
    writer.writeOptionalAttribute(getMode());
  }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    return parser.parseOptionalAttrDict(state.attributes);
  }
};

/// `planted.add {rounding = "up"}`
struct AddOp : RoundingOp<AddOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AddOp)
  using RoundingOp::RoundingOp;
  static StringRef getOperationName() { return "planted.add"; }

  void print(OpAsmPrinter &printer) {
    assert(getMode() && "a sum is rounded");
    printer.printOptionalAttrDict((*this)->getAttrDictionary().getValue());
  }
};

/// `planted.mul {rounding = "up"}`
struct MulOp : RoundingOp<MulOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MulOp)
  using RoundingOp::RoundingOp;
  static StringRef getOperationName() { return "planted.mul"; }

  void print(OpAsmPrinter &printer) {
    assert(getMode() && "a product is rounded");
    printer.printOptionalAttrDict((*this)->getAttrDictionary().getValue());
  }
};
} // namespace

void planted::addOpsWithDefaults(Dialect &dialect) {
  RegisteredOperationName::insert<AddOp>(dialect);
  RegisteredOperationName::insert<MulOp>(dialect);
}
