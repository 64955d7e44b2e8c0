#!/usr/bin/env python3
"""Check the reference interpreter against upstream's tests and against mlir-runner.

`tests DIR` interprets each of upstream's CPU tests under DIR, and gives what it
prints to FileCheck. `random` has mlirfuzz make programs, and runs each with
mlir-opt and mlir-runner, expecting what the interpreter computes.
"""
import argparse
import re
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

# Tests that need another processor. Those of runtime verification are left out too:
# they have undefined behavior on purpose.
OTHER_MACHINES = re.compile(r"/(Arm\w+|AMX|X86\w*|GPU)/")


def run(words: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, input=text, capture_output=True, text=True, errors="replace",
                          check=False)


def check_test(test: Path, mlirfuzz: str, tools: Path) -> str:
    """One of right, wrong and not checked; empty if this is no test for the runner."""
    text = test.read_text(errors="replace")
    commands = " ".join(re.findall(r"(?:RUN|DEFINE):(.*)", text))
    if ("entry-point-result=void" not in commands or "FileCheck" not in commands
            or OTHER_MACHINES.search(str(test)) or "runtime-verification" in commands):
        return ""
    entry = re.search(r"(?: -e[ =]|entry_point} = )\s*(\w+)", commands)
    result = run([mlirfuzz, "interpret", str(test), "--entry", entry[1] if entry else "main"])
    if result.returncode:
        print(f"not checked: {result.stderr.strip()[:200]}")
        return "not checked"
    prefixes = re.findall(r"mlir-runner[^|]*\|[\s\\]*FileCheck %s *(-+check-prefix\S+)?", commands)
    flags = [flag for flag in prefixes[:1] if flag]
    if run([str(tools / "FileCheck"), str(test), *flags], result.stdout).returncode:
        print(f"wrong: {test}")
        return "wrong"
    return "right"


def check_program(test: str, tools: Path, keep: Path) -> str:
    """Runs the RUN lines of a test that `mlirfuzz interpret --as-test` has written."""
    keep.write_text(test)
    line = " ".join(re.findall(r"^// RUN: (.*?)\\?$", test, re.M))
    line = line.replace("%mlir_c_runner_utils", str(tools.parent / "lib/libmlir_c_runner_utils.so"))
    output = ""
    for command in line.replace("%s", str(keep)).split("|"):
        result = run(["sh", "-c", f"timeout 3 {tools}/{command.strip()}"], output)
        output = result.stdout
        # The runner refuses an unfinished lowering with status 1. 124 is the time limit.
        if result.returncode and "FileCheck" not in command and (
                "mlir-opt" in command or result.returncode in (1, 124)):
            keep.unlink()
            return "not lowered"
        if result.returncode:
            print(f"wrong: {keep}")
            return "wrong"
    keep.unlink()
    return "right"


def check_random(mlirfuzz: str, tools: Path, count: int, seed: int, out: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    seconds = 0.0
    with tempfile.TemporaryDirectory() as folder:
        run([mlirfuzz, "mutate", "wrong-code", "--count", str(8 * count), "--seed", str(seed),
             "--out", folder]).check_returncode()
        files = {file.read_text().partition("\n")[2]: str(file)
                 for file in sorted(Path(folder).iterdir())}
        tests = run([mlirfuzz, "interpret", "--as-test", *files.values()]).stdout
    tests_by_file = re.split(r"^// ----- .*\n", tests, flags=re.M)[1:]
    print(f"{sum(map(bool, tests_by_file))} of {len(files)} distinct programs run to their end")
    out.mkdir(parents=True, exist_ok=True)
    for number, test in enumerate(tests_by_file):
        if "// CHECK:" in test and counts["right"] + counts["wrong"] < count:
            start = time.monotonic()
            counts[check_program(test, tools, out / f"{number}.mlir")] += 1
            seconds += time.monotonic() - start
    print(f"the stock tools lower and run {counts.total() / seconds:.1f} programs a second")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["tests", "random"])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--mlirfuzz", default="build/bin/mlirfuzz")
    parser.add_argument("--tools", type=Path, default=Path("/usr/lib/llvm-22/bin"))
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("disagreements"))
    options = parser.parse_args()
    if options.what == "tests":
        counts = Counter(check_test(test, options.mlirfuzz, options.tools)
                         for folder in options.folders for test in sorted(folder.rglob("*.mlir")))
    else:
        counts = check_random(options.mlirfuzz, options.tools, options.count, options.seed,
                              options.out)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items() if verdict))
    return 1 if counts["wrong"] or not counts["right"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
