// The planted dialect, and its attribute, which cannot be read from bytecode.

#include "Planted.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

namespace {
/// `#planted.unreadable`
struct UnreadableAttr
    : Attribute::AttrBase<UnreadableAttr, Attribute, AttributeStorage> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UnreadableAttr)
  using Base::Base;
  static constexpr StringLiteral name = "planted.unreadable";
};

/// The fault `reader`: the writer and the reader disagree on the code.
struct Encoding : BytecodeDialectInterface {
  explicit Encoding(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  LogicalResult writeAttribute(Attribute,
                               DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(7);
    return success();
  }

  Attribute readAttribute(DialectBytecodeReader &reader) const override {
    uint64_t code = 0;
    if (failed(reader.readVarInt(code)))
      return {};
    assert((code != 7 || planted::isFixed("reader")) && "planted code");
    return UnreadableAttr::get(getContext());
  }
};

struct Inlining : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  using DialectInlinerInterface::isLegalToInline;

  bool isLegalToInline(Operation *, Region *, bool,
                       IRMapping &) const override {
    return true;
  }
};

struct PlantedDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedDialect)
  static StringRef getDialectNamespace() { return "planted"; }

  explicit PlantedDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<PlantedDialect>()) {
    addAttributes<UnreadableAttr>();
    addInterfaces<Encoding, Inlining>();
    planted::addOps(*this);
    planted::addOpsWithDefaults(*this);
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    if (parser.parseKeyword("unreadable"))
      return {};
    return UnreadableAttr::get(getContext());
  }

  void printAttribute(Attribute, DialectAsmPrinter &printer) const override {
    printer << "unreadable";
  }
};
} // namespace

void planted::registerDialect(DialectRegistry &registry) {
  registry.insert<PlantedDialect>();
}
