"""Compare mlirfuzz with other ways to fuzz MLIR's passes, each on one core.

Finished runs are kept in the output folder, so a second call resumes.
"""
import argparse
import hashlib
import json
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import SimpleQueue
from pathlib import Path

import measure
import present
from contenders import CONTENDERS, Trial, Word


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmark.sh", description=__doc__)
    build = Path(__file__).resolve().parents[2] / "build"
    parser.add_argument("--prefix", type=Path, default=build, help="a build or an installation")
    parser.add_argument("--out", type=Path, default=build / "benchmark", help="the output folder")
    parser.add_argument("--seconds", type=positive, default=600, help="of a run (default: 600)")
    parser.add_argument(
        "--runs", type=positive, default=3, help="of mlirfuzz on libFuzzer (default: 3)"
    )
    parser.add_argument("--jobs", type=positive, default=1, help="runs at once (default: 1)")
    parser.add_argument("--seeds", type=Path, help="a folder of cases instead of the default seeds")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    options = parser.parse_args()
    if options.jobs > len(os.sched_getaffinity(0)):
        parser.error("each of --jobs needs a core")
    return options


def prepare(options: argparse.Namespace) -> Path:
    """Makes the output folder, and returns a folder in it that has all seeds."""
    share = options.prefix / "share/mlirfuzz"
    folders = [options.seeds] if options.seeds else [
        share / "seeds/ir", share / "corpus/passes", share / "corpus/reports"
    ]
    files = [file for folder in folders for file in sorted(folder.glob("*.mlir"))]
    if not files:
        sys.exit(f"error: there is no .mlir file in {folders[0]}")
    digest = hashlib.sha1()
    for file in [options.prefix / "bin/mlirfuzz-libfuzzer", *files]:
        digest.update(file.read_bytes())
    terms = json.dumps({"seconds": options.seconds, "build_and_seeds": digest.hexdigest()})
    stored, seeds = options.out / "terms.json", Path(options.out / "seeds")
    if not stored.exists():
        seeds.mkdir(parents=True, exist_ok=True)
        for index, file in enumerate(files):
            shutil.copy(file, seeds / f"{index}.mlir")
        stored.write_text(terms)
    if stored.read_text() != terms:
        sys.exit(
            f"error: {options.out} has runs with another build, other seeds or another time;"
            " give --out another folder"
        )
    return seeds


def take_core(cores: "SimpleQueue[int]") -> None:
    """A contender gets one core for all that it does, mlirfuzz's triage included."""
    os.sched_setaffinity(0, {cores.get()})


def main() -> None:
    options = parse_options()
    options.out = options.out.resolve()
    seeds = prepare(options)
    seed_options: list[Word] = ["--no-default-seeds", "--seeds", seeds] if options.seeds else []
    names, trials = [], []
    for name in CONTENDERS:
        if name in options.only or name == "seeds":
            for number in range(1, 1 + (options.runs if name == "libfuzzer" else 1)):
                folder = options.out / f"{name}-{number}"
                names.append(name)
                trials.append(
                    Trial(options.prefix, folder, seeds, seed_options, options.seconds, number)
                )
    results: present.Results = {name: [] for name in names}
    cores: "SimpleQueue[int]" = SimpleQueue()
    for core in os.sched_getaffinity(0):
        cores.put(core)
    with ProcessPoolExecutor(options.jobs, initializer=take_core, initargs=(cores,)) as pool:
        for name, result in zip(names, pool.map(measure.run, names, trials)):
            results[name].append(result)
    table = present.table(results, options.seconds)
    (options.out / "table.md").write_text(table)
    present.plot(results, options.seconds, options.out / "sites.png")
    print(f"\n{table}\nThe plot: {options.out / 'sites.png'}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError) as error:
        sys.exit(f"error: {error}")
