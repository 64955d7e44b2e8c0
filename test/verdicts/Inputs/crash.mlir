// RUN: mlir-opt %s -planted-stall
module attributes {planted.crash} {
}
