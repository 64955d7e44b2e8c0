#!/usr/bin/env python3
"""Time the HTML report in Chromium, with a campaign's findings copied until there are many.

Each copy has ids, functions, line numbers and names in its IR of its own, so that the page can
neither group it with the others nor share those lines. A time runs from the action to the next
painted frame. Each round loads the page afresh, and the medians are printed.
"""
import argparse
import itertools
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "test" / "report" / "Inputs"))
from browser import start_chromium  # type: ignore[import]  # noqa: E402

ACTIONS = {
    "filter": "$('#owners .owner').click()",
    "clear": "$('#clear').click()",
    "sort": "$('th.title button').click()",
    "next page": "$('#next').click()",
    "first open": "$('.finding').click()",
    "later open": "$('.finding:last-child').click()",
    "first search": "type('fold')",
    "later search": "type('vector verify')",
}

TIMER = """
const $ = (selector) => document.querySelector(selector), done = arguments[0];
const type = (value) => Object.assign($('#search'), { value }).dispatchEvent(new Event('input'));
const start = %s;
%s;
requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
"""


def copy_finding(model: Path, copy: Path, generation: int) -> None:
    shutil.copytree(model, copy)
    finding = json.loads((copy / "finding.json").read_text())
    for key in ["title", "function", "culprit", "pattern", "failure", "utility_site", "entry_site",
                "id_under_canonicalize", "op", "pass"]:
        if finding[key]:
            finding[key] += str(generation)
    finding["excerpt"] = finding["excerpt"].replace(" |", f"{generation} |")
    (copy / "finding.json").write_text(json.dumps(finding))
    for file in [*copy.glob("*.mlir"), copy / "stack.txt"]:
        file.write_bytes(re.sub(rb"%\w+|\.cpp:\d+", rb"\g<0>%d" % generation, file.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--findings", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--mlirfuzz", default=HERE.parent / "build" / "bin" / "mlirfuzz")
    options = parser.parse_args()

    models = sorted(options.campaign.glob("findings/[0-9a-f]*"))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(options.campaign / "campaign.json", folder)
        for number, model in zip(range(options.findings), itertools.cycle(models)):
            copy_finding(model, Path(folder, "findings", f"{number:012}"), number // len(models))
        subprocess.run([options.mlirfuzz, "report", folder], check=True, stdout=subprocess.DEVNULL)
        report = Path(folder, "report", "index.html")
        times: dict[str, list[float]] = {name: [] for name in ["load", *ACTIONS]}
        with start_chromium() as page:
            for _ in range(options.rounds):
                page.get("about:blank")
                page.get(report.as_uri())
                times["load"].append(page.execute_async_script(TIMER % ("0", "")))
                count = page.execute_script("return document.querySelector('#count').textContent")
                for name, action in ACTIONS.items():
                    script = TIMER % ("performance.now()", action)
                    times[name].append(page.execute_async_script(script))
        print(f"{count}, {report.stat().st_size / 1e6:.1f} MB")
    for name, values in times.items():
        print(f"{name:13}{statistics.median(values):6.0f} ms"
              f" ({min(values):.0f} to {max(values):.0f})")


if __name__ == "__main__":
    main()
