// The interpreter's memory: buffers of bytes, and the memrefs that point into
// them.
//
// An address has the number of its buffer in the high half.

#ifndef MLIRFUZZ_INTERPRET_MEMORY_H
#define MLIRFUZZ_INTERPRET_MEMORY_H

#include "mlirfuzz/Interpret/Datum.h"
#include "mlirfuzz/Interpret/Progress.h"

#include "llvm/ADT/DenseMap.h"

namespace mlirfuzz {

/// A memref. As a Datum it has the cells of LLVM's descriptor, in this order.
struct View {
  int64_t allocated = 0, aligned = 0, offset = 0;
  Shape sizes, strides;

  Datum datum() const;
  /// Where `point` lies, counted in elements from `aligned`.
  int64_t positionOf(Point point) const;
};

class Memory {
public:
  enum Origin : uint8_t { Heap, Stack, Global, Argument };

  explicit Memory(Progress &progress) : progress(progress) {}

  /// The address of a new buffer with unspecified contents.
  int64_t allocate(int64_t bytes, Origin origin);
  /// A new buffer with the layout of `type`. What that leaves open is filled in
  /// as for row-major order, or with `spreads`, so that there are gaps.
  View allocate(mlir::MemRefType type, Point sizes, Origin origin,
                bool spreads = false);
  void free(int64_t address);
  /// Ends the lives of the buffers on the stack that are newer than `mark`.
  void unwind(size_t mark);
  size_t mark() const { return buffers.size(); }
  /// From now on, writing the buffer is undefined.
  void freeze(int64_t address);
  bool isAlive(int64_t address) const;
  /// Whether the `bytes` from `address` are all in one live buffer.
  bool contains(int64_t address, int64_t bytes) const;

  Datum load(int64_t address, mlir::Type type);
  void store(int64_t address, mlir::Type type, const Datum &value);
  void copy(int64_t to, int64_t from, int64_t bytes);

  /// The address of the element at `point`, which must be within bounds.
  int64_t addressOf(const View &view, Point point, mlir::Type element);
  /// All elements, as a tensor. Each element of a vector adds a cell.
  Datum contents(const View &view, mlir::Type element);
  void fill(const View &view, mlir::Type element, const Datum &contents);

  /// While one of these lives, the reference stops if two iterations touch the
  /// same memory, and not only to read it.
  class Parallel {
  public:
    explicit Parallel(Memory &memory) : memory(memory) {
      memory.loops.push_back(this);
    }
    Parallel(const Parallel &) = delete;
    ~Parallel() { memory.loops.pop_back(); }
    int64_t iteration = 0;

  private:
    friend Memory;
    struct Use {
      int64_t iteration;
      bool isShared = false, isWritten = false;
    };
    Memory &memory;
    llvm::DenseMap<int64_t, Use> uses;
  };

private:
  struct Byte {
    uint8_t bits;
    Scalar::State state;
  };
  struct Buffer {
    std::vector<Byte> bytes;
    Origin origin;
    bool isAlive = true, isFrozen = false;
  };

  /// Null if the access is undefined.
  Byte *access(int64_t address, int64_t bytes, bool writes);
  Scalar loadScalar(int64_t address, mlir::Type type);
  void storeScalar(int64_t address, const Scalar &value);

  Progress &progress;
  std::vector<Buffer> buffers;
  /// Of the loose floats, by address.
  llvm::DenseMap<int64_t, float> slacks;
  SmallVector<Parallel *> loops;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTERPRET_MEMORY_H
