// Valid IR whose custom syntax does not parse is a finding, with a command that
// shows it on the stock tool.

// RUN: %fresh
// RUN: mlirfuzz triage %s --pipeline=-verify-roundtrip --out out | FileCheck %s
// CHECK: func.func does not survive a custom round trip
// RUN: grep -x 'mlir-opt reduced.mlir | mlir-opt' out/findings/*/report.md
// RUN: grep '"mlir-opt 22.*": "error: ' out/findings/*/finding.json
// RUN: mlirfuzz replay %root/corpus/parser/forall.mlir --pipeline=-verify-roundtrip

"func.func"() <{function_type = () -> (), sym_name = ""}> ({
  "func.return"() : () -> ()
}) : () -> ()
