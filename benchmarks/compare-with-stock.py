#!/usr/bin/env python3
"""Run random upstream tests on mlirfuzz-opt and on stock mlir-opt, and compare.

A difference in exit status or output is a fault in MLIR that the instrumented
build has caught, or else a fault of the overlay.
"""
import argparse
import os
import random
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Optional

# These need assertions, print what differs between builds, or touch other files.
LEFT_OUT = re.compile(
    r"REQUIRES:.*asserts|-debug|timing|statistics|reproducer|%[tSp{]|module-to-binary"
    r"|gpu-lower-to|snapshot|--crash"
)


def first_command(test: Path) -> Optional[list[str]]:
    """The arguments of the test's first mlir-opt call, if it is fit to compare."""
    text = test.read_text(errors="replace")
    runs = " ".join(re.findall(r"^//\s*(?:RUN:|(?=REQUIRES:))(.*\n)", text, re.M))
    call = re.search(r"^\s*(?:not )?mlir-opt ([^|\n]*)", runs.replace("\\\n", " "), re.M)
    if not call or LEFT_OUT.search(call[1]) or re.search(r"REQUIRES:.*asserts", runs):
        return None
    words = [w for w in shlex.split(call[1]) if not re.match(r"\d?[<>]", w) and w != "%s"]
    return [*words, str(test), "--mlir-disable-threading"]


def run(tool: str, arguments: list[str]) -> tuple[int, bytes, bytes]:
    result = subprocess.run([tool, *arguments], capture_output=True, timeout=300)
    return result.returncode, result.stdout, result.stderr


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="mlir/test in the LLVM source")
    parser.add_argument("--opt", default="build/bin/mlirfuzz-opt")
    parser.add_argument("--stock", default="mlir-opt-22")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    commands = [c for c in map(first_command, sorted(options.tests.rglob("*.mlir"))) if c]
    commands = random.Random(options.seed).sample(commands, min(options.count, len(commands)))

    def difference(arguments: list[str]) -> Optional[str]:
        ours, theirs = run(options.opt, arguments), run(options.stock, arguments)
        if ours[:2] == theirs[:2]:
            return None
        reason = re.search(rb"runtime error: .*|Assertion .*|LLVM ERROR.*|SUMMARY: .*", ours[2])
        return f"{shlex.join(arguments)}\n    exit {ours[0]} against {theirs[0]}: " + (
            reason[0].decode(errors="replace")[:200] if reason else "the output differs"
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        differences = [text for text in pool.map(difference, commands) if text]
    print(*differences, f"{len(commands)} tests, {len(differences)} differences", sep="\n")
    return 1 if differences or not commands else 0


if __name__ == "__main__":
    sys.exit(main())
