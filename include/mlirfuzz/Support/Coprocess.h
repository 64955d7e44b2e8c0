// Another program that answers each line of JSON with one of its own.

#ifndef MLIRFUZZ_SUPPORT_COPROCESS_H
#define MLIRFUZZ_SUPPORT_COPROCESS_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/JSON.h"

#include <cstdio>
#include <sys/types.h>

namespace mlirfuzz {

class Coprocess {
public:
  /// `words` are its path and arguments. It starts at the first question.
  explicit Coprocess(std::vector<std::string> words)
      : words(std::move(words)) {}
  Coprocess(const Coprocess &) = delete;
  ~Coprocess() { stop(); }

  /// Fails if the program ends instead. The next question starts it again.
  Expected<llvm::json::Value> ask(const llvm::json::Value &question);

private:
  void start();
  void stop();

  std::vector<std::string> words;
  pid_t process = 0;
  FILE *answers = nullptr;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_COPROCESS_H
