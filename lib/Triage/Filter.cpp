#include "mlirfuzz/Triage/Filter.h"

#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Owners.h"
#include "mlirfuzz/Triage/Ranking.h"

namespace mlirfuzz {

using Values = std::vector<std::string>;

static Values ifKnown(StringRef value) {
  return value.empty() ? Values() : Values{value.str()};
}

template <NamedEnum Enum>
static std::vector<StringRef> choicesOf() {
  return namesOf(Enum());
}

/// A memory error has the sanitizer's name too.
static Values kindsOf(const Finding &finding) {
  const Failure &failure = finding.fault.failure;
  if (failure.kind == Kind::MemoryError &&
      failure.name != infoOf(failure.kind).name)
    return {failure.name, infoOf(failure.kind).name.str()};
  return {failure.name};
}

static Values statusesOf(const Finding &finding) {
  Values values = ifKnown(nameOf(finding.mark.status));
  if (finding.isOpen())
    values.emplace_back("open");
  return values;
}

ArrayRef<Facet> allFacets() {
  static const Facet facets[] = {
      {"pass", "Only those of these passes", passesOf},
      {"dialect", "Only those of these dialects", dialectsOf},
      {"library", "Only those in these libraries, such as MLIRTosaDialect",
       [](const Finding &finding) {
         return ifKnown(finding.fault.blame.library);
       }},
      {"file", "Only those in a file whose path has this text",
       [](const Finding &finding) { return ifKnown(finding.fault.blame.file); },
       nullptr, /*matchesPart=*/true},
      {"kind", "Only those of these kinds, such as assertion", kindsOf},
      {"validity", "Only those whose input is valid, or invalid",
       [](const Finding &finding) {
         return ifKnown(finding.fault.activity.hadValidInput() ? "valid"
                                                               : "invalid");
       },
       [] { return std::vector<StringRef>{"valid", "invalid"}; }},
      {"status", "Only those with this status, such as open or reported",
       statusesOf,
       [] {
         std::vector<StringRef> names = choicesOf<Status>();
         names.emplace_back("open");
         return names;
       }},
      {"main", "Only those in this state on main, such as live",
       [](const Finding &finding) {
         return ifKnown(nameOf(finding.onMain.state));
       },
       choicesOf<OnMain::State>},
      {"baseline",
       "Only those with this verdict on a change, such as introduced",
       [](const Finding &finding) {
         return ifKnown(nameOf(finding.comparison.state));
       },
       choicesOf<Comparison::State>},
      {"pile", "Only those in this pile, such as absurd-size, or in none",
       [](const Finding &finding) { return ifKnown(pileOf(finding).name); },
       pileNames}};
  return facets;
}

FacetValues facetsOf(const Finding &finding) {
  FacetValues values;
  for (const Facet &facet : allFacets())
    values[facet.name.str()] = facet.valuesOf(finding);
  return values;
}

Expected<Filter> Filter::make(FacetValues wanted) {
  Filter filter;
  for (const Facet &facet : allFacets())
    for (std::string &value : wanted[facet.name.str()]) {
      if (facet.choices && !llvm::is_contained(facet.choices(), value))
        return createStringError("--" + facet.name + ": '" + printable(value) +
                                 "' is not one of " +
                                 llvm::join(facet.choices(), ", "));
      filter.wanted[facet.name.str()].push_back(std::move(value));
    }
  return filter;
}

bool Filter::passes(const Finding &finding) const {
  return llvm::all_of(allFacets(), [&](const Facet &facet) {
    auto entry = wanted.find(facet.name.str());
    return entry == wanted.end() ||
           llvm::any_of(facet.valuesOf(finding), [&](StringRef value) {
             return llvm::any_of(entry->second, [&](StringRef text) {
               return facet.matchesPart ? value.contains(text) : value == text;
             });
           });
  });
}

} // namespace mlirfuzz
