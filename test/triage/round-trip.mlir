// Valid IR whose custom syntax does not parse is a finding, with a command that
// shows it on the stock tool.

// RUN: %fresh
// RUN: planted-mlirfuzz triage %s --pipeline=-verify-roundtrip --out out | FileCheck %s
// CHECK: planted.label does not survive a custom round trip
// RUN: grep -x 'planted-opt reduced.mlir | planted-opt' out/findings/*/report.md
// RUN: grep '"planted-opt [0-9].*": "error: ' out/findings/*/finding.json
// RUN: mlirfuzz replay %root/corpus/parser/forall.mlir --pipeline=-verify-roundtrip

"planted.label"() {text = ""} : () -> ()
