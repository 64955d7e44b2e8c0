// Choosing findings by owner, kind and state, for `list` and for the page.

#ifndef MLIRFUZZ_TRIAGE_FILTER_H
#define MLIRFUZZ_TRIAGE_FILTER_H

#include "mlirfuzz/Triage/Finding.h"

#include <map>

namespace mlirfuzz {

struct Facet {
  /// Also that of the option of `list`.
  StringRef name;
  StringRef help;
  std::vector<std::string> (*valuesOf)(const Finding &);
  /// All values that it can have; null if there is no end to them.
  std::vector<StringRef> (*choices)() = nullptr;
  /// Whether a value need only contain what is wanted.
  bool matchesPart = false;
};

ArrayRef<Facet> allFacets();

/// Values by the name of their facet.
using FacetValues = std::map<std::string, std::vector<std::string>>;

FacetValues facetsOf(const Finding &finding);

class Filter {
public:
  Filter() = default;
  /// A finding must have one of the wanted values of each facet. Fails on a
  /// value that none can have.
  static Expected<Filter> make(FacetValues wanted);

  bool passes(const Finding &finding) const;
  bool asks(StringRef facet) const { return wanted.contains(facet.str()); }

private:
  FacetValues wanted;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_FILTER_H
