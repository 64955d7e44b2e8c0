#include "mlirfuzz/Execute/PassCatalog.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Execute/Project.h"

namespace mlirfuzz {

PassCatalog::PassCatalog(StringRef help) : entries(parsePassHelp(help)) {
  for (auto [index, entry] : llvm::enumerate(entries))
    indices[entry.name] = index;
}

const PassCatalog &PassCatalog::get() {
  projectRegistry();
  static const PassCatalog catalog(ownPassHelp());
  return catalog;
}

std::optional<size_t> PassCatalog::indexOf(StringRef name) const {
  auto found = indices.find(name);
  return found == indices.end() ? std::nullopt : std::optional(found->second);
}

Error PassCatalog::checkKnown(StringRef name) const {
  if (indexOf(name))
    return Error::success();
  StringRef start = name.take_front(64);
  auto closest = llvm::min_element(entries, [&](auto &a, auto &b) {
    return start.edit_distance(a.name) < start.edit_distance(b.name);
  });
  return createStringError("unknown pass '" + start + "'" +
                           (closest == entries.end()
                                ? ""
                                : "; the closest is '" + closest->name + "'"));
}

Error PassCatalog::check(const Pipeline &pipeline) const {
  if (Error error = checkSafe(pipeline))
    return error;
  for (const PassStep &step : pipeline.steps)
    if (Error error = checkKnown(step.name))
      return error;
  return Error::success();
}

} // namespace mlirfuzz
