# llvm#70415: nothing compares the number of tosa.tile's multiples with the rank.
s/static_cast<size_t>(inputShape.getRank()) != multiples.size()/false/
s/inputType.getRank() != multiplesRank/false/
