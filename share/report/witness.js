// Wrong code: the results and the IR, each before and after the pass, side by side.

// The indices of the items of `left` and of `right` that a longest common subsequence lacks.
// Texts that are too long for that to be quick get no marks.
function differences(left, right) {
  const only = [new Set(), new Set()];
  if (left.length * right.length > 4e6) return only;
  const common = Array.from({ length: left.length + 1 }, () => new Uint16Array(right.length + 1));
  for (let i = left.length; i--;)
    for (let j = right.length; j--;)
      common[i][j] = left[i] === right[j] ? common[i + 1][j + 1] + 1
        : Math.max(common[i + 1][j], common[i][j + 1]);
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    if (left[i] === right[j]) [i, j] = [i + 1, j + 1];
    else if (j === right.length || common[i + 1]?.[j] >= common[i][j + 1]) only[0].add(i++);
    else only[1].add(j++);
  }
  return only;
}

function changedLines(before, after) {
  const sides = [before, after].map((text) => text.split(/^/m));
  // A pass renumbers the values of ops that it leaves alone.
  const marks = differences(...sides.map((lines) =>
    lines.map((line) => line.trim().replace(/%\d+/g, "%"))));
  return sides.map((lines, side) =>
    lines.map((line, index) => marks[side].has(index) ? make("mark", {}, line) : line));
}

// Elements are compared by their place, unless the two results have different shapes.
function changedElements(right, wrong) {
  const sides = [right, wrong].map((text) => text.split(/([\s,[\]]+)/));
  if (sides[0].length !== sides[1].length) return changedLines(right, wrong);
  return sides.map((words, side) =>
    words.map((word, index) => word === sides[1 - side][index] ? word : make("mark", {}, word)));
}

const sideBySide = (titles, sides) => make("div", { className: "pair" },
  titles.map((title, side) => section(title, sides[side].length ? sides[side] : "nothing")));

// The log is that of lib/Execute/Oracles/WrongCode.cpp. Null if it has another form.
function witnessOf(log) {
  const parts = log.match(
    /^.*\n([^]*?)\n(Function: [^]*?)\nRight:\n([^]*?)(?:Wrong:\n([^]*?))?\nBefore:\n([^]*?)\n\nAfter:\n([^]*)$/);
  if (!parts) return null;
  const [, remarks, call, right, wrong, before, after] = parts.map((part) => part?.trimEnd());
  return [
    remarks && make("p", { className: "callout warn" }, remarks),
    section("Call", call),
    wrong && sideBySide(["Right", "Wrong"], changedElements(right, wrong)),
    sideBySide(["Before the pass", "After the pass"], changedLines(before, after)),
  ];
}
