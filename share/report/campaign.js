// The plots over time and the coverage, from lib/Report/Reach.cpp. They are made when first shown.

const reach = once(() => readData("reach"));

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const entry of Object.entries(attributes)) element.setAttribute(...entry);
  element.append(...children);
  return element;
}

const duration = (seconds) => seconds < 120 ? `${seconds.toFixed(0)} s`
  : seconds < 7200 ? `${(seconds / 60).toFixed(0)} min` : `${(seconds / 3600).toFixed(1)} h`;

function plot(samples, key) {
  const end = samples.at(-1).seconds || 1;
  const top = Math.max(1, ...samples.map((sample) => sample[key]));
  const x = (share) => 66 + 340 * share, y = (share) => 110 - 100 * share;
  const grid = [0, 0.5, 1].flatMap((share) => [
    draw("line", { x1: x(0), x2: x(1), y1: y(share), y2: y(share) }),
    draw("text", { x: x(0) - 6, y: y(share) + 4, "text-anchor": "end" },
      number(Math.round(top * share))),
    draw("text", { x: x(share), y: 126, "text-anchor": "middle" }, duration(end * share))]);
  const points = samples.map((sample) => [x(sample.seconds / end), y(sample[key] / top)]).join(" ");
  const label = `${top} ${key} in ${duration(end)}`;
  return make("div", {}, make("h2", {}, `${key} over time`),
    draw("svg", { viewBox: "0 0 430 130", role: "img", "aria-label": label },
      ...grid, draw("polyline", { points })));
}

const ofEdges = "Only instrumented code is measured. Headers of LLVM and of the C++ library " +
  "count for the library that uses them, and are not listed as files.";
const ofOps = "An op is reached if a finding has it, or a valid input that a pass target has kept.";
const ofPasses = "A pass is reached if a finding or a kept input has it, or the last run tried it.";
const levels = {
  libraries: { name: "library", unit: "edge", meaning: ofEdges },
  files: { name: "file", unit: "edge", meaning: ofEdges },
  dialects: { name: "dialect", unit: "op", meaning: ofOps },
  ops: { name: "op", unit: "kept input", meaning: ofOps },
  passes: { name: "pass", unit: "kept input", meaning: ofPasses },
};

const isMissed = (place) => !place.reached && !place.findings && !place.tried;

function placeRow(place, unit) {
  const amounts = [
    place.total ? `${number(place.reached)} of ${counted(place.total, unit)}`
      : counted(place.reached, unit),
    place.tried && counted(place.tried, "run"),
    place.findings && counted(place.findings, "finding"),
  ];
  return make("tr", {}, make("td", {}, place.name),
    make("td", { className: isMissed(place) ? "bad" : "" },
      place.total && make("meter", { max: place.total, value: place.reached }),
      amounts.filter(Boolean).join(", ")));
}

function renderCoverage() {
  const key = byId("level").value, { unit, meaning } = levels[key];
  const part = byId("place").value.trim().toLowerCase();
  const gap = (place) => place.total ? place.total - place.reached : Number(isMissed(place));
  const places = reach()[key].filter(({ name }) => name.toLowerCase().includes(part))
    .sort((a, b) => gap(b) - gap(a));
  const missed = places.filter(isMissed);
  byId("missed").textContent = `${missed.length} of ${places.length} ${key} never reached`;
  byId("meaning").textContent = `${meaning} The largest gaps come first.`;
  byId("places").replaceChildren(
    ...(byId("never").checked ? missed : places).map((place) => placeRow(place, unit)));
}

function renderCampaign() {
  const { history: samples, uninstrumented = [] } = reach();
  const known = Object.keys(levels).filter((key) => reach()[key]);
  if (samples.length > 1)
    byId("plots").append(...["findings", "edges", "inputs"].map((key) => plot(samples, key)));
  else if (!known.length)
    byId("plots").append(span("dim", "No campaign has run in this folder."));
  byId("coverage").hidden = !known.length;
  if (!known.length) return;
  byId("level").append(...known.map((key) => new Option(levels[key].name, key)));
  byId("level").onchange = byId("place").oninput = byId("never").onchange = renderCoverage;
  renderCoverage();
  const [heading, names] = byId("unmeasured").children;
  byId("unmeasured").hidden = !uninstrumented.length;
  heading.append(`Libraries that are not instrumented, so not measured: ${uninstrumented.length}`);
  names.append(uninstrumented.join(", "));
}
