// Above the table: how many bugs each owner has, and what a check of a patch has found.

function choiceButton(view, facet, value, properties, ...children) {
  return make("button", {
    id: `${facet}:${value}`, ariaPressed: view[facet].includes(value),
    onclick: () => filter({ [facet]: toggled(view[facet], value) }), ...properties,
  }, children);
}

const fewOwners = 5;
// The facets for which all owners are shown.
let unfolded = [];

function ownersOf(view, facet) {
  const counts = countBugs(view, facet);
  for (const value of view[facet]) counts.set(value, counts.get(value) ?? 0);
  const owners = [...counts].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
  const isUnfolded = unfolded.includes(facet);
  const buttons = owners
    .filter(([value], index) => isUnfolded || index < fewOwners || view[facet].includes(value))
    .map(([value, count]) => choiceButton(view, facet, value,
      { className: "owner", title: value, style: `--share: ${100 * count / (owners[0][1] || 1)}%` },
      span("name", value), " ", span("number", number(count))));
  const more = owners.length > fewOwners && make("button", {
    id: `more:${facet}`, className: "link", ariaExpanded: isUnfolded,
    onclick() {
      unfolded = toggled(unfolded, facet);
      change({});
    },
  }, isUnfolded ? "fewer" : `all ${owners.length}`);
  return make("div", {}, make("h2", {}, `Bugs by ${facet}`, more),
    buttons.length ? buttons : span("dim", "none"));
}

// The verdicts of docs/patches.md, the gravest first.
const verdicts = new Map([
  ["introduced", { tone: "bad", meaning: "It fails with the change, and never without." }],
  ["new-way", { tone: "bad", meaning: "The change opens a new way to an old bug." }],
  ["unfixed", { tone: "warn", meaning: "The change fixes this fault only for other inputs." }],
  ["unsteady", { tone: "warn", meaning: "It fails only with the change, but not every time." }],
  ["not-checked", { tone: "warn", meaning: "A run was killed, or the case is damaged." }],
  ["not-comparable", { tone: "", meaning: "The baseline is a release build, which hides this." }],
  ["fixed", { tone: "good", meaning: "It fails without the change, and never with it." }],
  ["old", { tone: "", meaning: "It fails without the change too." }],
  ["fails-neither", { tone: "", meaning: "It fails neither with the change nor without." }],
]);

const verdictOf = (finding) => verdicts.get(valuesOf(finding, "baseline")[0]);

// What a change has fixed is no longer open, so these count and show findings of any status.
const verdictCounts = countBugs(noFilters, "baseline");

function verdictButtons(view) {
  return [...verdicts].filter(([state]) => verdictCounts.has(state)).map(([state, verdict]) => {
    const baseline = toggled(view.baseline, state);
    const onclick = () => filter({ baseline, status: baseline.length ? [] : defaultView.status });
    return choiceButton(view, "baseline", state,
      { className: verdict.tone, title: verdict.meaning, onclick },
      `${number(verdictCounts.get(state))} ${state}`);
  });
}

function renderSummary(view) {
  byId("count").textContent = describeCount(view);
  const buttons = verdictButtons(view);
  byId("verdicts").hidden = !buttons.length;
  byId("verdicts").replaceChildren(make("h2", {}, "Compared with the baseline"), ...buttons);
  byId("owners").replaceChildren(
    ...["pass", "dialect", "library"].map((facet) => ownersOf(view, facet)));
}
