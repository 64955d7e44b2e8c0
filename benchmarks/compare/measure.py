"""Runs one trial, and measures what it leaves in the same way for each contender."""
import json
import shutil
import threading
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Iterator

import psutil  # type: ignore[import]

from contenders import CONTENDERS, Trial

# Only mlirfuzz's own harnesses look for these, so they would tilt the comparison.
NOT_CRASHES = {"invalid-output", "round-trip", "leak", "hang", "out-of-memory"}


@dataclass
class Result:
    # The second at which each distinct crash came, by its id.
    sites: dict[str, float]
    edges: int
    inputs: int
    valid: int
    ops_of_program: float
    peak_megabytes: float


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    """The proportional set size of this process's descendants, from time to time."""
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(min(len(samples) / 10, 5)):
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                samples.append(sum(child.memory_full_info().pss for child in children))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def survey(trial: Trial, inputs: Path, queue: Path) -> None:
    """Has a worker run `inputs`, which leaves edges and statistics as a campaign does."""
    trial.call(
        trial.program("mlir-passes-fuzzer"), inputs, "-runs=0", "-timeout=0", "-rss_limit_mb=0",
        "-detect_leaks=0", "--no-default-seeds", f"--queue={queue}", f"--corpus={inputs}",
        f"--edges={trial.campaign / 'edges'}",
        f"--statistics={trial.make('campaign/workers') / 'survey.json'}",
    )


def times_of_crashes(trial: Trial, crashes: dict[Path, float]) -> dict[str, float]:
    times: dict[str, float] = {}
    for entry in json.loads((trial.campaign / "inputs.json").read_text()):
        if second := crashes.get(Path(entry["input"])):
            times[entry["id"]] = min(second, times.get(entry["id"], second))
    return times


def run(contender: str, trial: Trial) -> Result:
    stored = trial.folder / "result.json"
    if stored.exists():
        return Result(**json.loads(stored.read_text()))
    shutil.rmtree(trial.folder, ignore_errors=True)
    trial.folder.mkdir()
    print(f"Running {trial.folder.name}", flush=True)
    with memory_samples() as memory:
        haul = CONTENDERS[contender][1](trial)

    times: dict[str, float] = {}
    if haul.kept:
        # The survey's own faults count only where the contender has no crashes of its own.
        queue = "campaign/queue" if haul.crashes is None else "survey-faults"
        survey(trial, haul.kept, trial.make(queue))
        found = trial.make("found")
        crashes = {}
        for index, (file, second) in enumerate((haul.crashes or {}).items()):
            crashes[shutil.copy(file, found / f"crash-{index}")] = second
        # Triage also takes up the queue, but refuses to run without any input.
        (found / "nothing.mlir").write_text("module {}\n")
        trial.mlirfuzz("triage", found, "--jobs=1", "--no-reduce", "--out", trial.campaign)
        times = times_of_crashes(trial, crashes)

    findings = json.loads((trial.campaign / "report/findings.json").read_text())
    worker = next(trial.campaign.glob("workers/*.json"), None)
    if not worker:
        raise RuntimeError(f"{trial.folder.name} ran no input; give it more --seconds")
    statistics = json.loads(worker.read_text())
    inputs, valid = haul.counts or (statistics["inputs"], statistics["valid"])
    result = Result(
        sites={
            finding["id"]: times.get(finding["id"], 0)
            if haul.kept else finding["found_after_seconds"]
            for finding in findings
            if finding["kind"] not in NOT_CRASHES and not finding["test_only"]
        },
        edges=max(file.read_bytes().count(1) for file in trial.campaign.glob("edges/[!.]*")),
        inputs=inputs,
        valid=valid,
        ops_of_program=statistics["ops"] / max(statistics["valid"], 1),
        peak_megabytes=max(memory) / 2**20,
    )
    draft = stored.with_suffix(".draft")
    draft.write_text(json.dumps(asdict(result)))
    draft.replace(stored)
    return result
