// Reductions that only make the text easier to read.

#include "Reductions.h"

namespace mlirfuzz {

/// A fault after the reader needs no binary form, and text reduces further.
void convertToText(Case &testCase, Chooser &chooser, Workspace &workspace) {
  const FormatInfo &info = infoOf(testCase.format);
  if (info.isText() || !(info.isReadByOpt() || info.toText) || !chooser.take())
    return;
  if (info.toText) {
    if (auto text = llvm::expectedToOptional(info.toText(testCase.body)))
      testCase = {formatAsReadBy(testCase.format, *text), testCase.pipeline,
                  *text};
  } else if (OwnedOp root = workspace.parse(testCase.body)) {
    testCase = {Format::Text, testCase.pipeline, printGeneric(*root)};
  }
}

void useCustomSyntax(Case &testCase, Chooser &chooser, Workspace &workspace) {
  if (!chooser.take())
    return;
  if (OwnedOp root = workspace.parse(testCase.body, Format::Text,
                                     testCase.formatOptions()))
    testCase.body = printCustom(*root);
}

void dropModule(Case &testCase, Chooser &chooser, Workspace &) {
  if (chooser.take())
    testCase.body = withoutModule(testCase.body);
}

} // namespace mlirfuzz
