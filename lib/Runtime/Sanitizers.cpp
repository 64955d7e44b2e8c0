// How the sanitizers behave in every program that links the overlay.

#include <cstdlib>

namespace {
struct Location {
  const char *file;
  unsigned line, column;
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming)

extern "C" const char *__asan_default_options() {
  // Prebuilt code shares BumpPtrAllocators with instrumented code and does not
  // unpoison what it allocates from them, hence allow_user_poisoning.
  // `check-patch` links a second copy of a file, hence detect_odr_violation.
  return "allow_user_poisoning=0:detect_odr_violation=0:handle_abort=1:"
         "handle_sigill=1:leak_check_at_exit=0:max_allocation_size_mb=512:"
         "quarantine_size_mb=32";
}

// UBSan would exit without a signal or a stack. These let it print its message
// and then abort, so that undefined behaviour is a crash like any other. It
// marks the location that `data` starts with so as to speak only once; a
// process that survives the abort needs that undone.
#define MLIRFUZZ_ABORT_AFTER(CHECK)                                            \
  extern "C" void __ubsan_handle_##CHECK(void *, void *, void *);              \
  extern "C" void __wrap___ubsan_handle_##CHECK##_abort(void *data, void *a,   \
                                                        void *b) {             \
    Location location = *static_cast<Location *>(data);                        \
    __ubsan_handle_##CHECK(data, a, b);                                        \
    *static_cast<Location *>(data) = location;                                 \
    abort();                                                                   \
  }
MLIRFUZZ_ABORT_AFTER(add_overflow)
MLIRFUZZ_ABORT_AFTER(sub_overflow)
MLIRFUZZ_ABORT_AFTER(mul_overflow)
MLIRFUZZ_ABORT_AFTER(negate_overflow)
MLIRFUZZ_ABORT_AFTER(divrem_overflow)
MLIRFUZZ_ABORT_AFTER(shift_out_of_bounds)
MLIRFUZZ_ABORT_AFTER(out_of_bounds)

// NOLINTEND(readability-identifier-naming)
