#!/usr/bin/env python3
"""Compare the lines of mlir/lib that a campaign reaches with those that upstream's tests reach.

The tests are the harvested seeds, test passes included, and run unmutated. A line counts if a
block of code starts there while a pass runs. The largest gaps show what the mutators lack.
"""
import argparse
import array
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Line(NamedTuple):
    file: str
    number: int


@dataclass
class Function:
    """A compiled function. Its first edge is its entry."""

    name: str
    edges: range


def read_edges(folder: Path) -> bytes:
    return (folder / "mlirfuzz-libfuzzer").read_bytes()


def run_tests(prefix: Path, work: Path) -> bytes:
    seeds = prefix / "share/mlirfuzz/seeds"
    for name in ("corpus", "queue"):
        (work / name).mkdir()
    subprocess.run(
        [
            prefix / "bin/mlir-passes-fuzzer", work / "corpus", seeds / "ir", seeds / "test-only",
            "-runs=0", "-timeout=0", "-rss_limit_mb=0", "-detect_leaks=0", "--no-default-seeds",
            *(f"--{name}={work / name}" for name in ("corpus", "queue", "edges", "statistics")),
        ],
        check=True, capture_output=True,
    )
    return read_edges(work / "edges")


def read_program(program: Path, work: Path) -> tuple[list[int], list[Function]]:
    """The address of each edge, and the functions."""
    table = work / "table"
    subprocess.run(
        ["llvm-objcopy-22", "-O", "binary", "--only-section=__sancov_pcs", program, table],
        check=True,
    )
    words = array.array("Q", table.read_bytes())
    addresses = list(words[::2])
    symbols = subprocess.check_output(["llvm-nm-22", "--defined-only", "-Cp", program], text=True)
    names = {int(line[:16], 16): line[19:] for line in symbols.splitlines()}
    entries = [edge for edge, is_entry in enumerate(words[1::2]) if is_entry]
    return addresses, [
        Function(names.get(addresses[start], ""), range(start, end))
        for start, end in zip(entries, [*entries[1:], len(addresses)])
    ]


def find_lines(program: Path, addresses: list[int], edges: list[int]) -> dict[int, Line]:
    """Where each edge is in mlir/lib. Code that was inlined from a header counts for its caller."""
    answers = subprocess.check_output(
        ["llvm-symbolizer-22", f"--obj={program}", "--functions=none"],
        input="".join(f"{addresses[edge]:#x}\n" for edge in edges), text=True,
    )
    return {
        edge: Line(place[1], int(place[2]))
        for edge, answer in zip(edges, answers.split("\n\n"))
        if (place := re.search(r"mlir/lib/(\S+):([1-9]\d*):", answer))
    }


def print_largest(title: str, counts: Counter[str], limit: int) -> None:
    print(f"\n{title}:")
    for name, count in counts.most_common(limit):
        print(f"{count:7}  {name}")


def print_stalled(patterns: list[Function], lines: dict[int, Line], reached: bytes) -> None:
    """A pattern rewrites at its end, so one that gets less than halfway has not fired."""
    places: dict[Line, list[int]] = defaultdict(list)
    for pattern in patterns:
        if entry := lines.get(pattern.edges[0]):
            places[entry] += [
                edge for edge in pattern.edges
                if edge in lines and lines[edge].file == entry.file and lines[edge] >= entry
            ]
    stalled = []
    for entry, edges in places.items():
        # Each way out of a function passes its closing brace.
        numbers = sorted({lines[edge].number for edge in edges})[:-1]
        passed = {lines[edge].number for edge in edges if reached[edge]}
        furthest = max(passed.intersection(numbers), default=entry.number)
        beyond = sum(number > furthest for number in numbers)
        if beyond > len(numbers) / 2:
            stalled.append((beyond, entry, furthest))
    print(f"\nOf {len(places)} patterns that are entered, {len(stalled)} get less than halfway:")
    for beyond, entry, furthest in sorted(stalled, reverse=True):
        print(f"{beyond:7}  {entry.file}:{entry.number}, as far as line {furthest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", type=Path, help="a folder of `mlirfuzz run passes`")
    parser.add_argument("--prefix", type=Path, default=Path("build"), help="the campaign's build")
    parser.add_argument("--rows", type=int, default=30, help="of each list of files")
    options = parser.parse_args()

    program = options.prefix / "bin/mlirfuzz-libfuzzer"
    ours = read_edges(options.campaign / "edges")
    with tempfile.TemporaryDirectory() as work:
        addresses, functions = read_program(program, Path(work))
        if len(ours) != len(addresses):
            parser.error("the campaign has run on another build")
        theirs = run_tests(options.prefix, Path(work))
    patterns = [
        function for function in functions
        if re.match(r"[^{]*::matchAndRewrite\([^{]*\) const$", function.name)
        and ours[function.edges[0]]
    ]
    wanted = {edge for edge in range(len(ours)) if ours[edge] or theirs[edge]}
    wanted.update(edge for pattern in patterns for edge in pattern.edges)
    lines = find_lines(program, addresses, sorted(wanted))

    by_campaign = {line for edge, line in lines.items() if ours[edge]}
    by_tests = {line for edge, line in lines.items() if theirs[edge]}
    print(f"Lines reached by both: {len(by_campaign & by_tests)}")
    print(f"Only by the campaign: {len(by_campaign - by_tests)}")
    print(f"Only by the tests: {len(by_tests - by_campaign)}")
    gaps = Counter(line.file for line in by_tests - by_campaign)
    print_largest("Lines that only the tests reach", gaps, options.rows)
    print_stalled(patterns, lines, ours)


if __name__ == "__main__":
    main()
