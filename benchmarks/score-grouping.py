#!/usr/bin/env python3
"""Score the grouping of a campaign's findings against labels of their root causes.

The labels are lines of `ID<tab>CAUSE`; findings without one are left out. Grouping by the top
three frames, as ClusterFuzz does, is scored beside it.
"""
import argparse
import itertools
import json
import re
from pathlib import Path


def top_frames(stack: Path) -> str:
    return "|".join(re.findall(r"^  #[012] (\S+)", stack.read_text(), re.M)[:3])


def score(name: str, groups: dict[str, str], causes: dict[str, str]) -> None:
    pairs = list(itertools.combinations(causes, 2))
    joined = {(a, b) for a, b in pairs if groups[a] == groups[b]}
    alike = {(a, b) for a, b in pairs if causes[a] == causes[b]}
    right = len(joined & alike)
    print(
        f"{name}: precision {right}/{len(joined)} = {right / max(len(joined), 1):.3f},"
        f" recall {right}/{len(alike)} = {right / max(len(alike), 1):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", type=Path)
    parser.add_argument("labels", type=Path)
    options = parser.parse_args()

    lines = [line.split("\t") for line in options.labels.read_text().splitlines()]
    findings = options.campaign / "findings"
    causes = {line[0]: line[1] for line in lines if (findings / line[0]).is_dir()}
    print(f"{len(causes)} labelled findings, {len(set(causes.values()))} causes")
    groups = {i: json.loads((findings / i / "finding.json").read_text())["group"] for i in causes}
    score("mlirfuzz", groups, causes)
    score("top three frames", {i: top_frames(findings / i / "stack.txt") for i in causes}, causes)


if __name__ == "__main__":
    main()
