// Joins the parts: each action changes the view, and the view is then shown and put in the address.

let view;
// The field that the last change was typed in. Typing on in it makes no further step for Back.
let typedIn;

function render() {
  const layout = layOut(view);
  keepingFocus(() => {
    renderSummary(view);
    renderFilters(view);
    renderTable(view, layout);
  });
  document.title = findingsById.get(view.open)?.title ?? "mlirfuzz findings";
}

function change(changes, field) {
  const before = addressOf(view);
  view = { ...view, ...changes };
  render();
  if (addressOf(view) === before) return;
  history[field && field === typedIn ? "replaceState" : "pushState"](null, "", addressOf(view));
  typedIn = field;
}

function filter(changes, field) {
  change({ page: 1, ...changes }, field);
}

// A link to a finding shows it even if it is closed, in a pile, or outside the filters.
function followAddress() {
  view = readAddress();
  typedIn = null;
  const id = view.open, finding = findingsById.get(id);
  const isListed = () => groupsOf(view).listed.flat().includes(finding);
  if (finding && !isListed()) Object.assign(view, noFilters);
  if (finding && !isListed()) view.pile = valuesOf(finding, "pile");
  render();
  if (id && !finding) byId("notice").prepend(`This report has no finding ${id}. `);
  byId(`finding:${id}`)?.focus({ preventScroll: true });
  byId(`finding:${id}`)?.scrollIntoView();
}

function moveFocus(step) {
  const buttons = titleButtons();
  const index = buttons.indexOf(focusedRow()?.querySelector("button.title"));
  const next = buttons[index < 0 ? 0 : index + step];
  if (next) next.focus();
  else if (!byId(step > 0 ? "next" : "previous").disabled) turnPage(step);
}

// The row that has the focus, or whose details have it.
function focusedRow() {
  const row = document.activeElement.closest("#rows > tr");
  return row?.matches(".detail") ? row.previousElementSibling : row;
}

const keys = new Map([
  ["/", () => byId("search").select()],
  ["j", () => moveFocus(1)],
  ["k", () => moveFocus(-1)],
  ["a", () => focusedRow()?.querySelector(".alike")?.click()],
  ["c", () => {
    byId("copy-report")?.focus();
    byId("copy-report")?.click();
  }],
  ["Escape", () => {
    byId(`finding:${view.open}`)?.focus();
    change({ open: "" });
  }],
]);

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  let action = keys.get(key);
  if (target.matches("select, [type=search]"))
    action = key === "Enter" && target.matches("search input") && (() => moveFocus(1));
  else if (target.matches("button.title"))
    action ??= keys.get({ ArrowDown: "j", ArrowUp: "k" }[key]);
  if (!action) return;
  event.preventDefault();
  action();
}

setUpFilters();
setUpTable();
byId("campaign").addEventListener("toggle", renderCampaign, { once: true });
addEventListener("keydown", onKey);
addEventListener("popstate", followAddress);
followAddress();
