// How a reduction learns what to remove.
//
// A reduction walks over the things that it could remove and asks the chooser
// about each. It need not keep the case valid: a test decides.

#ifndef MLIRFUZZ_CASE_CHOOSER_H
#define MLIRFUZZ_CASE_CHOOSER_H

#include <algorithm>
#include <string>
#include <utility>

namespace mlirfuzz {

/// Chooses the candidates with the numbers in [begin, end).
class Chooser {
public:
  Chooser(size_t begin, size_t end) : begin(begin), end(end) {}

  /// Whether to remove the next candidate.
  bool take() {
    size_t number = asked++;
    return number >= begin && number < end;
  }
  size_t candidates() const { return asked; }

private:
  size_t begin, end, asked = 0;
};

/// Erases the chosen items.
template <typename List>
void eraseChosen(List &items, Chooser &chooser) {
  List kept;
  for (auto &item : items)
    if (!chooser.take())
      kept.push_back(std::move(item));
  items = std::move(kept);
}

/// For any binary format. Without its first four bytes, which stay, a file
/// would be taken for text.
inline void eraseBytesAfterMagic(std::string &bytes, Chooser &chooser) {
  std::string rest = bytes.substr(std::min<size_t>(4, bytes.size()));
  eraseChosen(rest, chooser);
  bytes = bytes.substr(0, 4) + rest;
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_CHOOSER_H
