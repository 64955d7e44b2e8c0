// The view is all that the user has chosen. It is kept in the address, after the "#".

const noFilters = { ...Object.fromEntries(facets.map((facet) => [facet, []])), search: "" };
const defaultFilters = { ...noFilters, status: ["open"] };
// `open` is the id of a finding, and `alike` has the groups whose members are shown.
const defaultView = { ...defaultFilters, every: false, sort: "rank", page: 1, open: "", alike: [] };

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = { ...defaultView };
  for (const [key, usual] of Object.entries(defaultView)) {
    if (!given.has(key)) continue;
    view[key] = Array.isArray(usual) ? given.getAll(key).filter(Boolean)
      : typeof usual === "boolean" ? given.get(key) === "true"
      : typeof usual === "number" ? parseInt(given.get(key)) || usual
      : given.get(key);
  }
  return view;
}

const isDefault = (view, key) => JSON.stringify(view[key]) === JSON.stringify(defaultView[key]);

function addressOf(view) {
  const pairs = Object.keys(defaultView).filter((key) => !isDefault(view, key)).flatMap((key) => {
    const values = [view[key]].flat();
    return (values.length ? values : [""]).map((value) => [key, value]);
  });
  return `#${new URLSearchParams(pairs)}`;
}

const toggled = (values, value) =>
  values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
