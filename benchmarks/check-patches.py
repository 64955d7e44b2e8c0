#!/usr/bin/env python3
"""Times `mlirfuzz check-patch` on patches, and prints a line for each run.

With --first, each run leaves out the seeds that fail unmutated and stops at the
first introduced bug. With --undirected, a campaign on `passes` that knows
nothing of the patch then looks for one on the same two builds.
"""

import argparse
import json
import re
import shutil
import subprocess
import time
from pathlib import Path

FIRST = ["--drop-failing-seeds", "--until= "]


def measure(name: str, command: list[str], out: Path) -> str:
    """Runs the command and prints its line. Returns its output."""
    shutil.rmtree(out, ignore_errors=True)
    start = time.monotonic()
    lines = []
    campaign_start = float("nan")
    with subprocess.Popen([*command, f"--out={out}"], text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        for line in process.stdout or []:
            lines.append(line)
            # The first status line comes a second into the campaign.
            if line.startswith("[0:00:01] ") and " findings, " in line:
                campaign_start = time.monotonic() - start - 1
    total = time.monotonic() - start
    log = "".join(lines)
    out.with_name(out.name + ".log").write_text(log)

    history = out / "history.json"
    samples = json.loads(history.read_text()) if history.exists() else []
    loading = min((s["seconds"] for s in samples if s["inputs"]), default=float("nan"))
    findings = [json.loads(file.read_text()) for file in out.glob("findings/*/finding.json")]
    first = min((f["found_after_seconds"] for f in findings
                 if f["baseline"]["state"] in ("introduced", "new-way")), default=float("nan"))
    print(f"{name}\t{process.returncode}\t{campaign_start + loading:.0f}\t{first:.1f}\t{total:.0f}",
          flush=True)
    return log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patches", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--time", default="2m")
    parser.add_argument("--first", action="store_true")
    parser.add_argument("--undirected", metavar="TIME")
    args = parser.parse_args()

    folder = args.build / "patch-runs"
    folder.mkdir(exist_ok=True)
    print("run\tstatus\tseconds until fuzzing\tthen until a bug\tin all")
    for patch in args.patches:
        for run in range(1, args.runs + 1):
            name = f"{patch.stem}-{run}"
            log = measure(name, [str(args.build / "bin/mlirfuzz"), "check-patch", str(patch),
                                 f"--time={args.time}", *(FIRST if args.first else [])],
                          folder / name)
            builds = re.search(r"^With the patch: +(.*)\nWithout: +(.*)$", log, re.MULTILINE)
            if args.undirected and builds:
                name += "-undirected"
                measure(name, [builds[1], "run", "passes", f"--baseline={builds[2]}",
                               "--fail-on-new", f"--time={args.undirected}", *FIRST],
                        folder / name)


if __name__ == "__main__":
    main()
