// Writes a new program that can be run, op by op.
//
// Each program uses only a few of the moves and of the ops, so that these meet
// each other often: patterns look for pairs and chains.

#ifndef MLIRFUZZ_LIB_MUTATE_PROGRAM_COMPOSER_H
#define MLIRFUZZ_LIB_MUTATE_PROGRAM_COMPOSER_H

#include "mlirfuzz/Interpret/Datum.h"
#include "mlirfuzz/Mutate/IR/Vocabulary.h"

#include "mlir/IR/Builders.h"

namespace mlirfuzz {

class Composer;

/// A value of the program.
struct Term {
  std::string name;
  mlir::Type type;
  /// Its sizes, also where the type leaves them open.
  Shape shape;
  /// Of an index: what it is likely to be at least, and at most.
  int64_t low = 0, high = 6;
  /// How affine ops may use it.
  enum Role : uint8_t { Plain, Dimension, Symbol } role = Plain;
  bool isInductionVariable = false;

  mlir::Type element() const;
  int64_t rank() const { return std::ssize(shape); }
  /// The type with other sizes, or with other elements.
  mlir::Type withShape(Point sizes) const;
  mlir::Type withElement(mlir::Type other) const;
};

/// What fills a gap in the text of an op.
struct Piece {
  Piece(const Term &term) : text(term.name), types{term.type} {}
  Piece(const std::vector<Term> &terms);
  Piece(mlir::Type type) : types{type} {}
  Piece(const Shape &numbers);
  Piece(std::integral auto number) : text(std::to_string(number)) {}
  Piece(std::convertible_to<StringRef> auto const &words)
      : text(StringRef(words)) {}

  std::string text;
  SmallVector<mlir::Type, 1> types;
};
using Pieces = std::initializer_list<Piece>;

/// Adds an op or a few. It may add none.
using Move = void (*)(Composer &);

enum class Container : uint8_t { Scalar, Vector, Tensor, MemRef };

/// What a program is about.
struct Theme {
  StringRef name;
  double prior;
  /// Where its data is, and what its arithmetic works on.
  Container container, arithmetic;
  /// Some moves of each table are used. The first table counts most.
  std::vector<ArrayRef<Move>> tables;
};
ArrayRef<Theme> allThemes();

ArrayRef<Move> integerMoves();
ArrayRef<Move> floatMoves();
ArrayRef<Move> complexMoves();
/// A few that suit any element type.
ArrayRef<Move> simpleMoves();
ArrayRef<Move> affineIndexMoves();
ArrayRef<Move> affineLoopMoves();
ArrayRef<Move> controlMoves();
ArrayRef<Move> loopMoves();
ArrayRef<Move> bufferMoves();
ArrayRef<Move> sliceMoves();
ArrayRef<Move> tensorMoves();
ArrayRef<Move> linalgMoves();
ArrayRef<Move> vectorMoves();
ArrayRef<Move> vectorReductionMoves();
ArrayRef<Move> vectorMemoryMoves();

class Composer {
public:
  /// `names` keeps the text of types from one program to the next.
  Composer(const Theme &theme, Random &random, Vocabulary &vocabulary,
           mlir::MLIRContext &context,
           llvm::DenseMap<mlir::Type, std::string> &names);

  /// The whole program. It returns each value that nothing uses.
  std::string compose();

  // In `text`, $0 stands for the first piece, $t0 for its type, and $r for
  // `result`.
  Term add(mlir::Type result, StringRef text, Pieces pieces = {});
  std::vector<Term> addMany(ArrayRef<Term> results, StringRef text,
                            Pieces pieces);
  void addStatement(StringRef text, Pieces pieces = {}) {
    addMany({}, text, pieces);
  }
  /// Adds text outside the function.
  void addTopLevel(StringRef text, Pieces pieces) {
    topLevel += fill(text, pieces, {}) + "\n";
  }
  std::string fill(StringRef text, Pieces pieces, mlir::TypeRange results = {});

  /// A term that no op defines yet, such as a block's argument.
  Term fresh(mlir::Type type, Point shape = {});
  /// The text of a block in which `arguments` are visible, and `body` adds the
  /// ops.
  std::string block(ArrayRef<Term> arguments, function_ref<void()> body);
  /// Makes some of the program's moves.
  void makeMoves(size_t count);

  /// A visible term that suits, most likely the latest; none if there is none.
  std::optional<Term> find(function_ref<bool(const Term &)> suits);
  /// A term of `type`: a visible one, a constant or an argument.
  Term get(mlir::Type type);
  /// The latest term that is like `model`, or else `model`.
  Term latestLike(const Term &model);
  /// A term in `container`, with at least `rank` dimensions.
  Term pick(Container container, int64_t rank = 0, bool mayBeDynamic = false);
  /// Something to compute on, whose elements suit. A new one has `otherwise`.
  Term pickNumber(function_ref<bool(mlir::Type)> suits, mlir::Type otherwise);
  Term argument(mlir::Type type);
  Term constant(mlir::Type type);
  Term constant(int64_t number, mlir::Type type = {});
  /// An index in [0, bound).
  Term indexBelow(int64_t bound);
  std::vector<Term> indicesIn(Point shape);
  /// A number or an index, for the lists of slices.
  std::string staticOrNot(int64_t number);

  mlir::Type typeOf(Container container, Point shape, mlir::Type element = {});
  Shape randomShape(int64_t leastRank = 0);
  Shape randomOrder(int64_t rank);
  /// An item of `list`. Within one program it is mostly one of the same few.
  StringRef choose(std::initializer_list<StringRef> list);
  /// How often a loop runs. Loops of one length can be fused.
  int64_t usualTrips() {
    return random.oneIn(3) ? random.between(1, 6)
                           : 2 + static_cast<int64_t>(taste % 4);
  }
  bool isFloat() const { return llvm::isa<mlir::FloatType>(element); }
  /// The text, one time in `count`.
  StringRef rarely(size_t count, StringRef text) {
    return random.oneIn(count) ? text : "";
  }

  const Theme &theme;
  Random &random;
  mlir::Builder builder;
  /// The program's usual element type.
  mlir::Type element, index;
  /// The terms in scope, the latest last.
  std::vector<Term> visible;
  /// How many blocks are open inside the function.
  size_t depth = 0;

private:
  Vocabulary &vocabulary;
  llvm::DenseMap<mlir::Type, std::string> &names;
  std::vector<Move> moves;
  uint64_t taste;
  double constantShare;
  size_t count = 0, nesting = 0, opsLeft = random.between(4, 14);
  /// They are visible in the whole function.
  std::vector<Term> arguments;
  llvm::StringSet<> used;
  std::string topLevel, constants, text;
};

/// Combines two terms of one type by some op.
Term combine(Composer &composer, const Term &a, const Term &b);

/// A memref of the usual elements, large enough for the loops to work on.
Term pickArray(Composer &composer);

/// Two numbers whose product is `size`.
Shape split(Composer &composer, int64_t size);

/// A vector of bits, mostly from one of the ops that make masks.
Term makeMask(Composer &composer, Point shape);

/// The text of an affine map from `rank` dimensions to the given ones.
std::string mapTo(int64_t rank, Point dimensions);

/// `values` in the order that `order` gives.
Shape permute(Point values, Point order);

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_MUTATE_PROGRAM_COMPOSER_H
