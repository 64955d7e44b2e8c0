// Reads what lib/Report/Page.cpp has written. Only the index is parsed at load.

function once(compute) {
  let value;
  return () => value ??= compute();
}

const readData = (name) => JSON.parse(byId(`${name}-data`).textContent);

// The facets are the names of the filters. The findings are in the order of their ranks.
const { facets, findings } = readData("index");
findings.forEach((finding, position) => finding.position = position);
const findingsById = new Map(findings.map((finding) => [finding.id, finding]));
const valuesOf = (finding, facet) => finding.facets[facet] ?? [];
const isOpen = (finding) => valuesOf(finding, "status").includes("open");
const statusOf = (finding) => finding.status ?? "new";

const texts = once(() => readData("texts"));

// A text is stored as runs of shared lines, such as "4-6,2".
function lineNumbers(runs) {
  const numbers = [];
  for (const run of runs ? runs.split(",") : []) {
    const [first, last = first] = run.split("-").map((digits) => parseInt(digits, 36));
    for (let line = first; line <= last; ++line) numbers.push(line);
  }
  return numbers;
}

function textsOf(finding) {
  const { lines, records } = texts();
  return Object.fromEntries(Object.entries(records[finding.position]).map(([name, runs]) =>
    [name, lineNumbers(runs).map((line) => lines[line]).join("\n")]));
}

// Not the report, which names other findings, nor the source around the fault.
const searchedTexts = ["formerId", "function", "location", "pattern", "op", "message", "url",
                       "note", "reproducer", "encoded", "command", "stack"];
const searchedFacets = ["pass", "dialect", "library", "kind"];

const searchIndex = once(() => ({
  lines: texts().lines.map((line) => line.toLowerCase()),
  records: findings.map((finding) => ({
    head: [finding.id, finding.title, finding.trigger, finding.tags,
           searchedFacets.map((facet) => valuesOf(finding, facet))]
      .flat(2).join("\n").toLowerCase(),
    numbers: searchedTexts.flatMap((name) => lineNumbers(texts().records[finding.position][name])),
  })),
}));

// The findings that have every word of `query`. Words in double quotes must stand together.
function search(query) {
  const words = [...query.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)]
    .map(([word, phrase]) => phrase ?? word);
  return words.reduce((found, word) => {
    const { lines, records } = searchIndex();
    const hasWord = lines.map((line) => line.includes(word));
    return found.filter(({ position }) => records[position].head.includes(word) ||
      records[position].numbers.some((line) => hasWord[line]));
  }, findings);
}
