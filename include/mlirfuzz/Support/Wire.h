// Values as bytes, for another process of the same program. Nothing is stored
// in this form.

#ifndef MLIRFUZZ_SUPPORT_WIRE_H
#define MLIRFUZZ_SUPPORT_WIRE_H

#include "mlirfuzz/Support/Fields.h"

namespace mlirfuzz {

/// Takes plain data, strings, vectors, optionals and structs that list their
/// fields (see Fields.h).
class WireWriter {
public:
  template <typename T>
  void put(const T &value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      bytes.append(reinterpret_cast<const char *>(&value), sizeof(T));
    else
      value.fields([&](StringRef, const auto &member) { put(member); });
  }
  void put(StringRef text) {
    put(text.size());
    bytes += text;
  }
  void put(const std::string &text) { put(StringRef(text)); }
  template <typename T>
  void put(const std::vector<T> &items) {
    put(items.size());
    if constexpr (std::is_arithmetic_v<T>)
      bytes.append(reinterpret_cast<const char *>(items.data()),
                   items.size() * sizeof(T));
    else
      for (const T &item : items)
        put(item);
  }
  template <typename T>
  void put(const std::optional<T> &value) {
    put(value.has_value());
    if (value)
      put(*value);
  }

  std::string bytes;
};

/// Reads what a WireWriter has written. A StringRef points into the bytes.
class WireReader {
public:
  explicit WireReader(StringRef bytes) : rest(bytes) {}
  bool atEnd() const { return rest.empty(); }

  template <typename T>
  T take() {
    T value{};
    get(value);
    return value;
  }

private:
  StringRef next(size_t size) {
    return std::exchange(rest, rest.drop_front(size)).take_front(size);
  }
  template <typename T>
  void get(T &value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      llvm::copy(next(sizeof(T)), reinterpret_cast<char *>(&value));
    else
      value.fields([&](StringRef, auto &member) { get(member); });
  }
  void get(StringRef &text) { text = next(take<size_t>()); }
  void get(std::string &text) { text = take<StringRef>(); }
  template <typename T>
  void get(std::vector<T> &items) {
    items.resize(take<size_t>());
    if constexpr (std::is_arithmetic_v<T>)
      llvm::copy(next(items.size() * sizeof(T)),
                 reinterpret_cast<char *>(items.data()));
    else
      for (T &item : items)
        get(item);
  }
  template <typename T>
  void get(std::optional<T> &value) {
    if (take<bool>())
      get(value.emplace());
  }

  StringRef rest;
};

template <typename... Values>
std::string toWire(const Values &...values) {
  WireWriter writer;
  (writer.put(values), ...);
  return std::move(writer.bytes);
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_WIRE_H
