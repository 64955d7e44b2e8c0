// cmake/order-prebuilt.sh gives each of these libraries pages of its own. To
// see which of them run, their pages are made not executable. The first call
// into each then faults, and is noted and let through.

#include "mlirfuzz/Symbols/Prebuilt.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <sys/mman.h>

struct Mark {
  /// Null for the mark that ends the table.
  const char *library;
  uintptr_t address;
};
/// An MLIR that is instrumented throughout has none.
extern "C" __attribute__((weak)) const Mark mlirfuzzMarks[];

namespace mlirfuzz {
namespace {
struct Section {
  std::string library;
  uintptr_t address, size;
  volatile bool isWatched = false;

  void watch(bool on) {
    isWatched = on;
    mprotect(reinterpret_cast<void *>(address), size,
             PROT_READ | (on ? 0 : PROT_EXEC));
  }
};
} // namespace

const Extension &Extension::ofThisProgram() {
  static const Extension extension = [] {
    Extension self{StringRef(installedPath("")).rtrim('/').str()};
    if (auto text = llvm::expectedToOptional(
            readFile(installedPath("share/mlirfuzz/extension.txt")))) {
      auto [base, names] = StringRef(*text).rtrim('\n').rsplit('\n');
      self.base = base;
      for (StringRef name : llvm::split(names, ','))
        self.libraries.emplace(name);
    }
    return self;
  }();
  return extension;
}

static std::vector<Section> readSections() {
  std::vector<Section> all;
  for (const Mark *mark = mlirfuzzMarks; mark && mark->library; ++mark)
    if (!extraLibraries().contains(mark->library))
      all.push_back(
          {mark->library, mark->address, mark[1].address - mark->address});
  return all;
}

static std::vector<Section> &sections() {
  static std::vector<Section> all = readSections();
  return all;
}

static Section *sectionAt(uintptr_t address) {
  auto found = llvm::find_if(sections(), [&](const Section &section) {
    return address - section.address < section.size;
  });
  return found == sections().end() ? nullptr : &*found;
}

Libraries prebuiltLibraries() {
  Libraries libraries;
  for (const Section &section : sections())
    libraries.insert(section.library);
  return libraries;
}

size_t prebuiltSize(StringRef library) {
  for (const Section &section : sections())
    if (section.library == library)
      return section.size;
  return 0;
}

StringRef prebuiltLibraryAt(uintptr_t address) {
  const Section *section = sectionAt(address);
  return section ? StringRef(section->library) : "";
}

static struct sigaction crashHandler;

static void onFault(int, siginfo_t *info, void *) {
  Section *section = sectionAt(reinterpret_cast<uintptr_t>(info->si_addr));
  if (section && section->isWatched)
    section->watch(false);
  else // It is a real crash, which happens again at once.
    sigaction(SIGSEGV, &crashHandler, nullptr);
}

Libraries prebuiltLibrariesRunBy(function_ref<void()> work) {
  struct sigaction action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &crashHandler);
  for (Section &section : sections())
    section.watch(true);
  work();
  Libraries libraries;
  for (Section &section : sections()) {
    if (!section.isWatched)
      libraries.insert(section.library);
    section.watch(false);
  }
  sigaction(SIGSEGV, &crashHandler, nullptr);
  return libraries;
}

} // namespace mlirfuzz
