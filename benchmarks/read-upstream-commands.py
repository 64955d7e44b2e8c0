#!/usr/bin/env python3
"""Check how mlirfuzz reads the commands of upstream's tests.

Each test with a RUN line for mlir-opt or mlir-translate goes to `mlirfuzz triage`, which
must find its steps. For a sample, the RUN lines also run in bash on the stock tools, and
the worst result of those tools must be the worst result of the replay.
"""
import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PASSES, FAILS, CRASHES = range(3)
NAMES = ["passes", "fails", "crashes"]

# Every other program is missing, and only drains its input. The tools note their exit status.
# Expected errors count as failures, since a replay does not compare them.
PRELUDE = r"""
command_not_found_handle() { /bin/cat > /dev/null; }
not() { [ "$1" = --crash ] && shift; "$@"; }
tool() {
  local words=()
  for word; do [[ $word = -*verify-diagnostics* ]] || words+=("$word"); done
  "$TOOLS/${words[0]}" "${words[@]:1}"
  echo $? >> "$STATUSES"
}
mlir-opt() { tool mlir-opt "$@"; }
mlir-translate() { tool mlir-translate "$@"; }
for name in yaml2obj split-file llvm-as; do eval "$name() { \"\$TOOLS/$name\" \"\$@\"; }"; done
for name in cat mkdir; do eval "$name() { /bin/$name \"\$@\"; }"; done
PATH=/nonexistent
"""


def script_of(test: Path, temporary: str) -> str:
    """The test's RUN lines after lit's substitutions, with each `%if` taken."""
    definitions: dict[str, str] = {}
    lines = []
    text = test.read_text(errors="replace")
    text = re.sub(r"\\[ \t]*\n.*?(RUN|DEFINE):", " ", text)
    for directive, rest in re.findall(r"^\s*[/;#].*?(RUN|DEFINE):(.*)", text, re.M):
        if directive == "DEFINE":
            name, _, value = rest.partition("=")
            definitions[name.strip()] = value.strip()
            continue
        for name, value in reversed(definitions.items()):
            rest = rest.replace(name, value)
        lines.append(re.sub(r"%if [^%]*%\{(.*?)%\}(\s*%else\s*%\{.*?%\})?", r"\1", rest))
    paths = {"s": str(test), "S": str(test.parent), "p": str(test.parent), "t": temporary}
    return re.sub("%([sSpt]?)", lambda match: paths.get(match[1], "_"), "\n".join(lines))


def stock_result(test: Path, tools: str) -> int | None:
    with tempfile.TemporaryDirectory() as folder:
        statuses = Path(folder, "statuses")
        statuses.touch()
        subprocess.run(
            ["bash", "-c", PRELUDE + script_of(test, folder + "/t")],
            env={"TOOLS": tools, "STATUSES": str(statuses), "LLVM_DISABLE_SYMBOLIZATION": "1"},
            cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=300,
        )
        codes = [int(code) for code in statuses.read_text().split()]
    return max((CRASHES if code > 128 else min(code, FAILS) for code in codes), default=None)


def replay_result(cases: list[dict[str, str]]) -> int:
    # On invalid output, the stock tools stop with an error.
    error = re.compile("does not parse|does not verify|fails cleanly|makes invalid IR")
    return max(FAILS if error.search(case["result"]) else CRASHES if case["id"] else PASSES
               for case in cases)


def reason_of(case: dict[str, str]) -> str | None:
    """Why a step of the case cannot run; None if all can."""
    reason = case["result"].removeprefix("not run: ")
    return None if reason == case["result"] or "is left out, and could" in reason else reason


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="mlir/test in the LLVM source")
    parser.add_argument("--out", default="build/upstream-commands", help="resumes from here")
    parser.add_argument("--mlirfuzz", default="build/bin/mlirfuzz")
    parser.add_argument("--tools", default="/usr/lib/llvm-22/bin", help="the stock tools")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    call = re.compile(r"^\s*[/;#].*(RUN|DEFINE):.*\bmlir-(opt|translate)\b", re.M)
    tests = [
        path for path in sorted(options.tests.resolve().rglob("*"))
        if path.is_file() and call.search(path.read_text(errors="replace"))
    ]
    index = Path(options.out, "inputs.json")
    if not index.exists():
        # The stock tools look for no leaks, and that is most of what a replay costs.
        subprocess.run([options.mlirfuzz, "triage", "--no-reduce", "--out", options.out, *tests],
                       env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0",
                            "MLIRFUZZ_ON_DEMAND": "0"},
                       stdout=subprocess.DEVNULL, check=True)
    cases: dict[Path, list[dict[str, str]]] = defaultdict(list)
    for case in json.loads(index.read_text()):
        cases[Path(re.sub(r"#\d+$", "", case["input"]))].append(case)

    whole, refused = [], 0
    reasons: Counter[str] = Counter()
    for test in tests:
        # Other programs of a test are not its steps.
        missing = {r for r in map(reason_of, cases[test]) if r and " is left out: " not in r}
        if not missing and any(reason_of(case) is None for case in cases[test]):
            whole.append(test)
        elif missing and all(reason.startswith("refused: ") for reason in missing):
            refused += 1
        else:
            reasons[min(missing, default="no call")[:70]] += 1
    for reason, count in reasons.most_common():
        print(f"{count:5} {reason}")
    share = (len(whole) + refused) / len(tests)
    print(f"{len(tests)} tests: {len(whole)} yield all steps, {refused} are refused ({share:.1%})")

    sample = random.Random(options.seed).sample(whole, min(options.count, len(whole)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda test: stock_result(test, options.tools), sample))
    differences = 0
    for test, theirs in zip(sample, results):
        if (ours := replay_result(cases[test])) != theirs:
            differences += 1
            stock = "is not called" if theirs is None else NAMES[theirs]
            print(f"{test}: the replay {NAMES[ours]}, stock {stock}")
    print(f"{len(sample)} tests on the stock tools, {differences} differences")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
