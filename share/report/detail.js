// An open finding.

const blockOf = (contents) => make("pre", {}, contents);

// `actions` makes buttons for the block.
function section(title, contents, actions = () => []) {
  if (!contents) return null;
  const block = blockOf(contents);
  return make("section", { ariaLabel: title }, make("h3", {}, title, actions(block)), block);
}

const copyable = (title, text, ...buttons) =>
  section(title, text, (block) => [copyButton("Copy", text, block), buttons]);

// A case that is not text comes as a command that writes it, with any disassembly in comments.
function reproducerOf({ file, reproducer, encoded }) {
  if (!encoded) return copyable("Reproducer", reproducer, saveButton(file, reproducer));
  const [, base64, comments] = encoded.match(/^echo (\S*) .*\n([^]*)$/);
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const disassembly = comments.replace(/^# /gm, "");
  return section("Reproducer", disassembly || `${counted(bytes.length, "byte")}, not text`, () =>
    [saveButton(file, bytes)]);
}

function factsOf(finding, text) {
  const facts = [
    ["id", finding.id], ["status", statusOf(finding)], ["reported at", linkTo(text.url ?? "")],
    ["note", text.note], ["message", text.message], ["function", text.function],
    ["file", text.location],
    ...["kind", "pass", "dialect", "library"]
      .map((key) => [key, valuesOf(finding, key).join(", ")]),
    ["stage", text.stage], ["form", text.form], ["pattern", text.pattern], ["op", text.op],
    ["main", text.main], ["other tools", text.tools], ["grouped by", text.groupedBy],
    ["pile", finding.pile && `those that ${finding.pile}`], ["hits", number(finding.hits)],
  ];
  return make("dl", {}, facts.filter(([, value]) => value).map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

function detailOf(finding) {
  const text = textsOf(finding);
  const verdict = verdictOf(finding);
  const isWrongCode = valuesOf(finding, "kind").includes("wrong-code");
  const report = blockOf(text.report);
  const command = copyable("Command", text.command);
  if (text.caveat) command?.append(make("p", { className: "callout warn" }, text.caveat));
  return [
    make("div", { className: "controls" },
      Object.assign(copyButton("Copy the report", text.report, report), { id: "copy-report" }),
      saveButton(`${finding.id}.md`, text.report),
      make("a", { href: addressOf({ ...defaultView, open: finding.id }) }, "Link to this finding")),
    verdict && make("p", { className: `callout ${verdict.tone}` }, verdict.meaning,
      text.before && `\nWithout the change: ${text.before}`),
    factsOf(finding, text),
    isWrongCode && (witnessOf(text.stack ?? "") ?? section("What changes", text.stack)),
    text.runner && make("p", { className: "callout" }, `${text.runner}.`),
    reproducerOf(text), command,
    section("Source", text.excerpt),
    !isWrongCode && section("Stack", text.stack),
    copyable("Stand-alone test", text.test),
    make("details", { id: "report" }, make("summary", {}, "The report, in Markdown"), report),
  ];
}
