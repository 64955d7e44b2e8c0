// From a view to the lines of the table. The filters are those of `mlirfuzz list`.

const pageSize = 100;

function passesFilter(finding, facet, wanted) {
  return valuesOf(finding, facet).some((value) =>
    facet === "file" ? wanted.some((part) => value.includes(part)) : wanted.includes(value));
}

let lastSearch = { query: "", found: findings };

// The findings that pass the filters of `view`, other than the one on the facet `except`.
function matching(view, except) {
  if (lastSearch.query !== view.search)
    lastSearch = { query: view.search, found: search(view.search) };
  const given = facets.filter((facet) => facet !== except && view[facet].length);
  return lastSearch.found.filter((finding) =>
    given.every((facet) => passesFilter(finding, facet, view[facet])));
}

// For each value of `facet`, how many bugs have it and pass the other filters.
function countBugs(view, facet) {
  const groups = new Map();
  for (const finding of matching(view, facet))
    for (const value of valuesOf(finding, facet)) {
      if (!groups.has(value)) groups.set(value, new Set());
      groups.get(value).add(finding.group);
    }
  return new Map([...groups].map(([value, { size }]) => [value, size]));
}

const firstValue = (facet) => (bug) => valuesOf(bug.best, facet)[0] ?? "";
const sortKeys = {
  rank: (bug) => bug.rank,
  title: (bug) => bug.best.title.toLowerCase(),
  kind: firstValue("kind"),
  pass: firstValue("pass"),
  dialect: firstValue("dialect"),
  hits: (bug) => bug.hits,
};

// A list of up to this many bugs shows its piles in full, as in lib/Report/Listing.cpp.
const shortList = 50;

// The groups that pass the filters: those that get a line each, and the others by their pile.
function groupsOf(view) {
  const groups = [...Map.groupBy(matching(view), (finding) => finding.group).values()];
  const folds = groups.length > shortList && !view.every && !view.search.trim() &&
    !view.pile.length && !view.main.length;
  const piles = Map.groupBy(groups,
    ([best]) => folds && best.pile ? valuesOf(best, "pile")[0] : "");
  const listed = piles.get("") ?? [];
  piles.delete("");
  return { listed, piles };
}

// A bug is the members of one group that pass the filters. `sort` is a key of `sortKeys`, with a
// "-" before it for the descending order.
function bugsOf(groups, sort) {
  const name = sort.replace(/^-/, ""), sign = name === sort ? 1 : -1;
  const keyOf = Object.hasOwn(sortKeys, name) ? sortKeys[name] : sortKeys.rank;
  const bugs = groups.map((members, index) => ({
    rank: index + 1, best: members[0], members,
    hits: members.reduce((sum, member) => sum + member.hits, 0),
  }));
  for (const bug of bugs) bug.key = keyOf(bug);
  return bugs.sort((a, b) => sign * ((a.key > b.key) - (a.key < b.key)));
}

const isExpanded = (view, bug) => view.every || view.alike.includes(bug.best.group);

// The lines of all pages, and the piles. This also mends `view`, so that its page exists and shows
// its open finding.
function layOut(view) {
  const { listed, piles } = groupsOf(view);
  const bugs = bugsOf(listed, view.sort);
  const holder = bugs.find((bug) => bug.members.some(({ id }) => id === view.open));
  if (!holder) view.open = "";
  else if (holder.best.id !== view.open && !isExpanded(view, holder))
    view.alike = [...view.alike, holder.best.group];
  const lines = bugs.flatMap((bug) =>
    (isExpanded(view, bug) ? bug.members : [bug.best]).map((finding) => ({ bug, finding })));
  if (holder) view.page = pageOf(lines.findIndex(({ finding }) => finding.id === view.open));
  view.page = Math.max(1, Math.min(view.page, pageOf(lines.length - 1)));
  return { lines, piles };
}

const pageOf = (index) => Math.floor(index / pageSize) + 1;

// As the last line of `mlirfuzz list`.
function describeCount(view) {
  const kept = matching(view, isDefault(view, "status") ? "status" : null);
  const bugs = new Set(kept.filter(isOpen).map((finding) => finding.group)).size;
  const closed = Map.groupBy(kept.filter((finding) => !isOpen(finding)), statusOf);
  const parts = [...closed.keys()].sort()
    .map((status) => `, ${closed.get(status).length} ${status}`);
  return `${bugs} open bugs (${kept.length} findings${parts.join("")})`;
}
