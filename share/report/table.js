// The table of findings. Only the rows of one page exist.

const columns = Object.keys(sortKeys);

function setUpTable() {
  byId("head").append(...columns.map((column) => {
    const [first, second] = column === "hits" ? ["-hits", "hits"] : [column, `-${column}`];
    const onclick = () => filter({ sort: view.sort === first ? second : first, open: "" });
    return make("th", { className: column, scope: "col" }, make("button", { onclick }, column));
  }));
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
}

const titleButtons = () => [...byId("rows").querySelectorAll("button.title")];

// The focus goes to the row that is next in the direction of `step`.
function turnPage(step) {
  change({ page: view.page + step, open: "" });
  titleButtons().at(step > 0 ? 0 : -1).focus();
}

function toneOf(finding, tag) {
  if (tag.startsWith("baseline")) return verdictOf(finding)?.tone ?? "";
  return /^(crashes stock|shown by)/.test(tag) ? "bad" : "";
}

function alikeButton(view, bug) {
  const { group } = bug.best;
  const isShown = isExpanded(view, bug);
  const hidesOpen = isShown && bug.members.slice(1).some(({ id }) => id === view.open);
  return make("button", {
    id: `alike:${group}`, className: "tag alike", ariaExpanded: isShown, disabled: view.every,
    // An open finding further down could be pushed to the next page, and the view would follow.
    onclick: () => change({ alike: toggled(view.alike, group),
                            open: !hidesOpen && view.open === bug.best.id ? view.open : "" }),
  }, `+${bug.members.length - 1} alike`);
}

function rowsOf(view, { bug, finding }) {
  const leads = finding === bug.best, isShown = finding.id === view.open;
  const tags = [finding.status, ...finding.tags].filter(Boolean);
  const cells = {
    rank: leads && String(bug.rank),
    title: [
      make("button", { id: `finding:${finding.id}`, className: "title", ariaExpanded: isShown },
        finding.title), " ",
      finding.trigger && span("trigger", finding.trigger),
      make("div", { className: "about" }, span("id", finding.id),
        finding.place && span("place", finding.place),
        tags.map((tag) => span(`tag ${toneOf(finding, tag)}`, tag)),
        leads && bug.members.length > 1 && alikeButton(view, bug)),
    ],
    kind: valuesOf(finding, "kind")[0],
    hits: number(leads ? bug.hits : finding.hits),
  };
  const row = make("tr", { className: leads ? "finding" : "finding member", ariaExpanded: isShown },
    columns.map((column) =>
      make("td", { className: column }, cells[column] ?? valuesOf(finding, column).join(", "))));
  row.onclick = ({ target }) => {
    const isSelecting = !target.closest("button") && String(getSelection());
    if (isSelecting || target.closest(".alike")) return;
    row.querySelector("button.title").focus({ preventScroll: true });
    change({ open: isShown ? "" : finding.id });
  };
  if (!isShown) return [row];
  return [row, make("tr", { className: "detail" },
    make("td", { colSpan: columns.length }, detailOf(finding)))];
}

// What an empty table says.
function explainNothing(view) {
  if (!findings.length) return ["There are no findings."];
  const others = matching(view, "status").length;
  if (!others) return ["No finding matches."];
  return ["No finding of this status matches. ",
    make("button", { id: "any-status", className: "link", onclick: () => filter({ status: [] }) },
      `Show ${counted(others, "finding")} of another status`)];
}

const pileButton = ([name, groups]) =>
  make("button", { id: `pile:${name}`, className: "link", onclick: () => filter({ pile: [name] }) },
    `+${number(groups.length)} that ${groups[0][0].pile}`);

function renderTable(view, { lines, piles }) {
  const start = (view.page - 1) * pageSize, shown = lines.slice(start, start + pageSize);
  byId("rows").replaceChildren(...shown.flatMap((line) => rowsOf(view, line)));
  byId("notice").replaceChildren(...lines.length || piles.size ? [] : explainNothing(view));
  byId("piles").replaceChildren(...[...piles].map(pileButton));
  for (const [index, column] of columns.entries())
    byId("head").children[index].ariaSort =
      view.sort === column ? "ascending" : view.sort === `-${column}` ? "descending" : null;
  byId("pager").hidden = lines.length <= pageSize;
  byId("position").textContent =
    `${number(start + 1)} to ${number(start + shown.length)} of ${number(lines.length)}`;
  byId("previous").disabled = view.page === 1;
  byId("next").disabled = start + pageSize >= lines.length;
}
