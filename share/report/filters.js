// The controls above the table.

const menus = facets.filter((facet) => facet !== "file").map((facet) => {
  const values = [...new Set(findings.flatMap((finding) => valuesOf(finding, facet)))].sort();
  const onchange = ({ target }) => filter({ [facet]: target.value ? [target.value] : [] });
  const select = make("select", { id: facet, onchange },
    new Option("all", ""), values.map((value) => new Option(value, value)));
  // This one shows a choice that no other does, such as several values.
  const other = make("option", { disabled: true });
  const canNarrow = values.some((value) =>
    findings.some((finding) => !valuesOf(finding, facet).includes(value)));
  return { facet, values, canNarrow, select, other, label: make("label", {}, `${facet} `, select) };
});

// The file field has its parts separated by commas.
const partsOf = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);

function setUpFilters() {
  byId("menus").append(...menus.map(({ label }) => label));
  byId("search").oninput = ({ target }) => filter({ search: target.value }, target);
  byId("file").oninput = ({ target }) => filter({ file: partsOf(target.value) }, target);
  byId("every").onchange = ({ target }) => filter({ every: target.checked });
  byId("clear").onclick = () => {
    filter(defaultFilters);
    byId("findings").querySelector("button").focus({ preventScroll: true });
  };
}

function renderFilters(view) {
  for (const { facet, values, canNarrow, select, other, label } of menus) {
    const wanted = view[facet];
    other.remove();
    if (wanted.length > 1 || wanted.some((value) => !values.includes(value))) {
      select.add(Object.assign(other, { text: wanted.join(", ") }));
      other.selected = true;
    } else {
      select.value = wanted[0] ?? "";
    }
    select.classList.toggle("chosen", !isDefault(view, facet));
    label.hidden = !canNarrow && !wanted.length && facet !== "status";
  }
  if (byId("search").value !== view.search) byId("search").value = view.search;
  if (String(partsOf(byId("file").value)) !== String(view.file))
    byId("file").value = view.file.join(", ");
  byId("every").checked = view.every;
  byId("clear").disabled = Object.keys(defaultFilters).every((key) => isDefault(view, key));
}
