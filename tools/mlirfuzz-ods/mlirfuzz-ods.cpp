// Extracts from ODS files what the mutators need to know about ops, as JSON.

#include "mlirfuzz/Support/LLVM.h"

#include "mlir/TableGen/AttrOrTypeDef.h"
#include "mlir/TableGen/EnumInfo.h"
#include "mlir/TableGen/Operator.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"

#include <deque>
#include <set>

using namespace mlirfuzz;
namespace cl = llvm::cl;
namespace json = llvm::json;
namespace tblgen = mlir::tblgen;
using llvm::Record;
using Strings = std::vector<std::string>;

static cl::list<std::string> inputs(cl::Positional, cl::desc("<.td files>"),
                                    cl::OneOrMore);
static cl::list<std::string>
    includeFolders("I", cl::Prefix, cl::desc("Folder of included files"));
static cl::opt<std::string> output("o", cl::Required,
                                   cl::desc("The JSON file"));

static Strings enumExamples(const tblgen::Attribute &attribute) {
  const Record &def = attribute.getDef();
  Strings examples;
  bool isDialectEnum = def.isSubClassOf("EnumAttr");
  tblgen::EnumInfo info(isDialectEnum ? def.getValueAsDef("enum") : &def);
  for (const tblgen::EnumCase &item : info.getAllCases()) {
    if (!isDialectEnum) {
      examples.push_back(std::to_string(item.getValue()) + " : i" +
                         std::to_string(info.getBitwidth()));
    } else if (auto mnemonic = def.getValueAsOptionalString("mnemonic")) {
      bool hasBrackets = def.getValueAsOptionalString("assemblyFormat")
                             .value_or("")
                             .contains('<');
      StringRef dialect =
          def.getValueAsDef("dialect")->getValueAsString("name");
      examples.push_back(("#" + dialect + "<" + *mnemonic +
                          (hasBrackets ? "<" : " ") + item.getStr() +
                          (hasBrackets ? ">>" : ">"))
                             .str());
    }
  }
  return examples;
}

static Strings examplesOf(const tblgen::Attribute &attribute) {
  tblgen::Attribute base = attribute.getBaseAttr();
  if (base.isSubClassOf("EnumAttr") || base.isSubClassOf("EnumInfo"))
    return enumExamples(base);
  StringRef storage = base.getStorageType().rsplit("::").second;
  if (storage == "IntegerAttr" || storage == "FloatAttr") {
    // The summary starts as "32-bit unsigned integer" or "index" does.
    StringRef summary = base.getSummary();
    std::string width = summary.take_while(llvm::isDigit).str();
    std::string type = summary.starts_with("index")   ? "index"
                       : storage == "FloatAttr"       ? "f"
                       : summary.contains("unsigned") ? "ui"
                       : summary.contains(" signed")  ? "si"
                                                      : "i";
    if (type != "index")
      type += width.empty() ? "32" : width;
    std::string rest = (storage == "FloatAttr" ? ".0 : " : " : ") + type;
    return {"0" + rest, "1" + rest, "2" + rest, "4" + rest};
  }
  auto lists = [](const std::string &open,
                  const std::string &close) -> Strings {
    Strings all;
    for (const char *items :
         {"0", "1", "0, 1", "1, 1", "1, 0, 2", "1, 1, 1", "0, 0, 0, 0"})
      all.push_back(open + items + close);
    return all;
  };
  if (storage == "DenseI64ArrayAttr" || storage == "DenseI32ArrayAttr") {
    std::string open = "array<i" + storage.substr(6, 2).str();
    Strings all = lists(open + ": ", ">");
    all.insert(all.end(), 2, open + ">");
    return all;
  }
  if (storage == "ArrayAttr") {
    Strings all = lists("[", "]");
    llvm::append_values(all, "[]", "[[0, 1]]", "[[0], [1]]", "[false]");
    return all;
  }
  return llvm::StringSwitch<Strings>(storage)
      .Case("BoolAttr", {"true", "false"})
      .Case("UnitAttr", {"unit"})
      .Case("StringAttr", {"\"a\"", "\"\"", "\"private\""})
      .Case("TypeAttr", {"i32", "f32", "() -> ()", "memref<4xf32>"})
      .Case("DictionaryAttr", {"{}"})
      .Case("DenseBoolArrayAttr", {"array<i1>", "array<i1: true, false>"})
      .Case("AffineMapAttr",
            {"affine_map<(d0) -> (d0)>", "affine_map<() -> (0)>",
             "affine_map<(d0, d1) -> (d0, d1)>"})
      .Cases({"SymbolRefAttr", "FlatSymbolRefAttr"}, {"@f"})
      .Cases({"Attribute", "TypedAttr"}, {"0 : i32", "1.0 : f32", "0 : index"})
      .Cases({"ElementsAttr", "DenseElementsAttr", "DenseIntElementsAttr"},
             {"dense<1> : tensor<4xi32>", "dense<1> : vector<2xi32>",
              "dense<1> : tensor<2xindex>"})
      .Default({});
}

static json::Array describeValues(tblgen::Operator::const_value_range values) {
  json::Array all;
  for (const tblgen::NamedTypeConstraint &value : values) {
    StringRef summary = value.constraint.getSummary();
    summary.consume_front("variadic of ");
    all.push_back(json::Object{{"constraint", summary.str()},
                               {"optional", value.isOptional()},
                               {"variadic", value.isVariadic()}});
  }
  return all;
}

/// The names of the ops whose C++ classes are the arguments of `trait`.
static Strings opsInTrait(const tblgen::Operator &op, StringRef trait,
                          const llvm::StringMap<std::string> &opOfClass) {
  Strings names;
  for (const tblgen::Trait &candidate : op.getTraits()) {
    const auto *native = llvm::dyn_cast<tblgen::NativeTrait>(&candidate);
    std::string text = native ? native->getFullyQualifiedTraitName() : "";
    for (StringRef name :
         llvm::split(StringRef(text).split(trait).second.split('>').first, ','))
      if (auto found = opOfClass.find(name.substr(name.find_last_of(": ") + 1));
          found != opOfClass.end())
        names.push_back(found->second);
  }
  return names;
}

static json::Object describeOp(const tblgen::Operator &op,
                               const llvm::StringMap<std::string> &opOfClass) {
  json::Array attributes;
  for (const auto &[name, attribute] : op.getAttributes())
    if (!attribute.isDerivedAttr())
      attributes.push_back(json::Object{
          {"name", name.str()},
          {"constraint", attribute.getSummary().str()},
          {"optional", attribute.isOptional() || attribute.hasDefaultValue()},
          {"examples", examplesOf(attribute)}});
  Strings terminators = opsInTrait(op, "ImplicitTerminator<", opOfClass);
  return json::Object{
      {"class", StringRef(op.getQualCppClassName()).ltrim(':').str()},
      {"operands", describeValues(op.getOperands())},
      {"results", describeValues(op.getResults())},
      {"attributes", std::move(attributes)},
      {"regions", op.getNumRegions()},
      {"successors", op.getNumSuccessors()},
      {"terminator", terminators.empty() ? "" : terminators[0]},
      {"parents", opsInTrait(op, "HasParent<", opOfClass)}};
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  json::Object ops;
  std::set<Strings> enums;
  std::set<std::string> types;
  for (const std::string &input : inputs) {
    llvm::SourceMgr sources;
    llvm::RecordKeeper records;
    Strings folders(includeFolders.begin(), includeFolders.end());
    folders.push_back(StringRef(input).rsplit('/').first.str());
    sources.setIncludeDirs(folders);
    sources.AddNewSourceBuffer(
        llvm::ExitOnError(input + ": ")(
            llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(input))),
        llvm::SMLoc());
    if (llvm::TableGenParseFile(sources, records))
      return 1;

    std::deque<tblgen::Operator> operators;
    llvm::StringMap<std::string> opOfClass;
    for (const Record *def : records.getAllDerivedDefinitionsIfDefined("Op")) {
      const tblgen::Operator &op = operators.emplace_back(def);
      opOfClass[op.getCppClassName()] = op.getOperationName();
    }
    for (const tblgen::Operator &op : operators)
      ops[op.getOperationName()] = describeOp(op, opOfClass);
    for (const Record *def :
         records.getAllDerivedDefinitionsIfDefined("EnumInfo")) {
      Strings cases;
      for (const tblgen::EnumCase &item : tblgen::EnumInfo(def).getAllCases())
        cases.push_back(item.getStr().str());
      enums.insert(cases);
    }
    for (const Record *def :
         records.getAllDerivedDefinitionsIfDefined("TypeDef"))
      if (tblgen::TypeDef type(def);
          type.getMnemonic() && !type.getNumParameters())
        types.insert(
            ("!" + type.getDialect().getName() + "." + *type.getMnemonic())
                .str());
  }
  llvm::ExitOnError()(llvm::writeToOutput(output, [&](raw_ostream &os) {
    os << json::Value(json::Object{{"ops", std::move(ops)},
                                   {"enums", json::Array(enums)},
                                   {"types", json::Array(types)}});
    return Error::success();
  }));
}
