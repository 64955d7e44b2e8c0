// Stack frames, and the part that each can have in a fault.

#ifndef MLIRFUZZ_SYMBOLS_FRAME_H
#define MLIRFUZZ_SYMBOLS_FRAME_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct Frame {
  /// See share/frames.txt.
  enum Role : uint8_t { Noise, Helper, Utility, Driver, Culprit };

  /// The qualified name, without template and call arguments. A lambda has the
  /// name of the function around it.
  std::string function;
  /// Relative to the llvm-project tree. Empty for prebuilt code.
  std::string file;
  unsigned line = 0;
  /// The line on which the function starts.
  unsigned firstLine = 0;
  /// The first template argument: for a cast, the type that was expected.
  std::string subject;
  Role role = Noise;
  /// Such as "MLIRTosaDialect". A project's code has its folder instead.
  std::string library;

  /// Makes a frame from a demangled name and classifies it.
  static Frame make(StringRef name, StringRef file, unsigned line,
                    unsigned firstLine);

  /// Reads share/frames.txt, unless that is done. Exits if it is wrong.
  static void loadRules();

  /// `file:line`, as far as known.
  std::string location() const;

  void fields(this auto &self, auto visit) {
    visit("function", self.function);
    visit("file", self.file);
    visit("line", self.line);
    visit("first_line", self.firstLine);
    visit("subject", self.subject);
    visit("role", self.role);
    visit("library", self.library);
  }
};

/// A source path without the part that differs between machines.
std::string portablePath(StringRef file);

/// A project's file from the root of its repository, if it is in one.
StringRef withinRepository(StringRef file);

/// Whether the function is named as verifiers are.
bool isVerifier(StringRef function);

/// `name` without the namespaces that say nothing: mlir and detail.
std::string shortName(StringRef name);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SYMBOLS_FRAME_H
