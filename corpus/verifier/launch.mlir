// RUN: mlir-opt %s
func.func @launch(%size: index, %buffer: memref<?xindex>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %size, %gz = %size)
             threads(%tx, %ty, %tz) in (%sx = %size, %sy = %size, %sz = %size) {
    memref.store %bx, %buffer[%tx] : memref<?xindex>
    gpu.terminator
  }
  return
}
