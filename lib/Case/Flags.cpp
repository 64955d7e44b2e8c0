#include "mlirfuzz/Case/Flags.h"

#include "mlirfuzz/Case/Format.h"

#include "mlir/IR/OperationSupport.h"

namespace mlirfuzz {

using mlir::OpPrintingFlags;

namespace {
struct DroppedFlags {
  /// Names with spaces between them. A `*` at the end stands for any rest.
  llvm::StringLiteral names, why;
  bool couldMatter;
};
} // namespace

static constexpr DroppedFlags kDropped[] = {
    {"o output-split-marker spirv-save-validation-files-with-prefix",
     "mlirfuzz writes no output files", false},
    {"verify-diagnostics", "expected errors are not compared", false},
    {"mlir-diagnostic-* mlir-disable-diagnostic-notes error-diagnostics-only "
     "mlir-print-op-on-diagnostic mlir-print-stacktrace-on-diagnostic "
     "remarks-filter* remark-format remark-policy dump-pass-pipeline color "
     "mlir-output-format mlir-timing-display mlir-pass-statistics-display "
     "mlir-print-debug-counter log-mlir-actions-filter",
     "it only shapes messages", false},
    {"mlir-print-ir-* mlir-timing mlir-pass-statistics debug debug-only",
     "mlirfuzz does not run the code that writes these logs", true},
    {"mlir-debug-counter mlir-enable-debugger-hook "
     "mlir-very-unsafe-disable-verifier-on-parsing "
     "elide-resource-data-from-bytecode",
     "mlirfuzz does not have this flag", true}};

static bool isListed(StringRef name, StringRef names) {
  return llvm::any_of(llvm::split(names, ' '), [&](StringRef listed) {
    return listed.consume_back("*") ? name.starts_with(listed) : name == listed;
  });
}

std::optional<LeftOut> leaveOutFlag(StringRef name, StringRef value) {
  std::string flag = ("-" + name).str();
  for (const DroppedFlags &dropped : kDropped)
    if (isListed(name, dropped.names))
      return LeftOut{flag, dropped.why.str(), dropped.couldMatter};
  if (name == "mlir-disable-threading" && isOff(value))
    return LeftOut{flag + "=" + value.str(), "threads are always off", true};
  return std::nullopt;
}

static constexpr std::pair<llvm::StringLiteral,
                           OpPrintingFlags &(OpPrintingFlags::*)(bool)>
    kSwitches[] = {
        {"mlir-print-assume-verified", &OpPrintingFlags::assumeVerified},
        {"mlir-print-local-scope", &OpPrintingFlags::useLocalScope},
        {"mlir-print-skip-regions", &OpPrintingFlags::skipRegions},
        {"mlir-print-unique-ssa-ids", &OpPrintingFlags::printUniqueSSAIDs},
        {"mlir-print-value-users", &OpPrintingFlags::printValueUsers},
        {"mlir-use-nameloc-as-prefix", &OpPrintingFlags::printNameLocAsPrefix}};

static constexpr std::pair<llvm::StringLiteral,
                           OpPrintingFlags &(OpPrintingFlags::*)(int64_t)>
    kLimits[] = {{"mlir-elide-elementsattrs-if-larger",
                  &OpPrintingFlags::elideLargeElementsAttrs},
                 {"mlir-elide-resource-strings-if-larger",
                  &OpPrintingFlags::elideLargeResourceString},
                 {"mlir-print-elementsattrs-with-hex-if-larger",
                  &OpPrintingFlags::printLargeElementsAttrWithHex}};

static constexpr llvm::StringLiteral kPrettyLocations = "mlir-pretty-debuginfo",
                                     kBytecodeVersion = "emit-bytecode-version";

static bool isNumberOption(StringRef name) {
  return name == kBytecodeVersion ||
         llvm::is_contained(llvm::make_first_range(kLimits), name);
}

bool isOutputOption(StringRef name) {
  return name == kPrettyLocations || isNumberOption(name) ||
         llvm::is_contained(llvm::make_first_range(kSwitches), name);
}

bool takesValue(StringRef name) {
  return isNumberOption(name) ||
         isListed(name, "o p pass-pipeline debug-only file-id irdl-file "
                        "load-* mlir-debug-counter mlir-print-ir-after "
                        "mlir-print-ir-before mlir-print-ir-tree-dir");
}

static std::optional<int64_t> numberIn(ArrayRef<std::string> options,
                                       StringRef key) {
  int64_t number = 0;
  return llvm::to_integer(FormatOptions{options}.valueOf(key), number)
             ? std::optional(number)
             : std::nullopt;
}

void applyOutputOptions(ArrayRef<std::string> options, OpPrintingFlags &flags) {
  FormatOptions given{options};
  for (auto [name, set] : kSwitches)
    if (given.isOn(name))
      (flags.*set)(true);
  for (auto [name, set] : kLimits)
    if (std::optional<int64_t> limit = numberIn(options, name))
      (flags.*set)(*limit);
  flags.enableDebugInfo(flags.shouldPrintDebugInfo(),
                        given.isOn(kPrettyLocations));
}

std::optional<int64_t> bytecodeVersionIn(ArrayRef<std::string> options) {
  return numberIn(options, kBytecodeVersion);
}

} // namespace mlirfuzz
