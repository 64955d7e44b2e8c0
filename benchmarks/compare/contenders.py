"""How each contender fuzzes MLIR's passes on one core."""
import os
import shlex
import signal
import struct
import subprocess
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Optional, Union

Word = Union[str, Path]

# What a campaign gives its workers, so that no contender pays more for a crash.
ENVIRONMENT = {
    **os.environ,
    "LLVM_DISABLE_SYMBOLIZATION": "1",
    "ASAN_OPTIONS": "abort_on_error=1:symbolize=0:malloc_context_size=0:detect_leaks=0:"
    "quarantine_size_mb=1:thread_local_quarantine_size_kb=64:max_uar_stack_size_log=16:"
    "allocator_release_to_os_interval_ms=-1",
    "AFL_FAST_CAL": "1",
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES": "1",
    "AFL_NO_AFFINITY": "1",
    "AFL_NO_UI": "1",
    "AFL_SKIP_CPUFREQ": "1",
}
# No process makes this many runs of mlirfuzz-opt a second.
MOST_PROCESSES = 50


@dataclass
class Trial:
    """One run of one contender."""

    prefix: Path
    folder: Path
    # As files, and as the options that give mlirfuzz the same.
    seeds: Path
    seed_options: list[Word]
    seconds: int
    number: int

    @property
    def campaign(self) -> Path:
        return self.folder / "campaign"

    @property
    def dictionary(self) -> Path:
        return self.prefix / "share/mlirfuzz/dictionaries/mlir.dict"

    def program(self, name: str) -> Path:
        return self.prefix / "bin" / name

    def make(self, name: str) -> Path:
        (self.folder / name).mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def call(self, *command: Word, limit: Optional[int] = None) -> None:
        """Runs `command`: until it succeeds, or for the whole of `limit`."""
        with open(self.folder / "log", "a") as log:
            process = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True,
                env=None if command[0] == self.program("mlirfuzz") else ENVIRONMENT,
            )
            try:
                if process.wait(limit) or limit:
                    raise RuntimeError(f"{command[0]} has failed; see {log.name}")
            except subprocess.TimeoutExpired:
                pass
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait()

    def mlirfuzz(self, *words: Word) -> None:
        self.call(self.program("mlirfuzz"), *words)


@dataclass
class Haul:
    """What a contender leaves. Without `kept` and `crashes`, all is in its campaign folder."""

    # How many inputs it ran, and how many were valid, if a worker's statistics do not tell.
    counts: Optional[tuple[int, int]] = None
    kept: Optional[Path] = None
    # Files, each with the second at which it came.
    crashes: Optional[dict[Path, float]] = None


def campaign(options: list[str], trial: Trial) -> Haul:
    trial.mlirfuzz(
        "run", "passes", "--jobs=1", "--no-reduce", f"--time={trial.seconds}s",
        f"--seed={trial.number}", "--out", trial.campaign, *trial.seed_options, *options,
    )
    return Haul()


def byte_engine(trial: Trial, command: list[Word], kept: Path, crashes: str) -> Haul:
    start = time.time()
    count = trial.folder / "count"
    trial.call(
        *command, "--byte-mutation", "--no-default-seeds", f"--count={count}", limit=trial.seconds
    )
    inputs, valid = struct.unpack("=QQ", count.read_bytes())
    files = {file: file.stat().st_mtime - start for file in trial.folder.glob(crashes)}
    return Haul((inputs, valid), kept, files)


def libfuzzer_bytes(trial: Trial) -> Haul:
    corpus = trial.make("corpus")
    command: list[Word] = [
        "env", f"TMPDIR={trial.make('scratch')}", trial.program("mlir-passes-fuzzer"),
        corpus, trial.seeds, "-fork=1", "-ignore_crashes=1", "-timeout=1", "-detect_leaks=0",
        "-print_funcs=0", f"-seed={trial.number}", f"-dict={trial.dictionary}",
        f"-artifact_prefix={trial.make('crashes')}/",
    ]
    haul = byte_engine(trial, command, corpus, "crashes/crash-*")
    # libFuzzer keeps the seeds where they are.
    for seed in trial.seeds.iterdir():
        os.link(seed, corpus / seed.name)
    return haul


def afl_bytes(trial: Trial) -> Haul:
    command: list[Word] = [
        "afl-fuzz", "-i", trial.seeds, "-o", trial.folder / "afl", "-t", "1000",
        "-s", str(trial.number), "-x", trial.dictionary, "--",
        trial.program("mlir-passes-fuzzer-afl"),
    ]
    return byte_engine(
        trial, command, trial.folder / "afl/default/queue", "afl/default/crashes/id*"
    )


def process_for_each(trial: Trial) -> Haul:
    # Making the mutants is not counted against it.
    mutants = trial.folder / "mutants"
    trial.mlirfuzz(
        "mutate", "passes", f"--count={trial.seconds * MOST_PROCESSES}",
        f"--seed={trial.number}", "--out", mutants, *trial.seed_options,
    )
    waiting = sorted(mutants.iterdir(), reverse=True)
    crashes, start = {}, time.time()
    while time.time() < start + trial.seconds:
        mutant = waiting.pop()
        with mutant.open(errors="replace") as file:
            flags = shlex.split(file.readline().partition("%s")[2])
        try:
            status = subprocess.run(
                [trial.program("mlirfuzz-opt"), mutant, "--mlir-disable-threading", *flags],
                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT, timeout=1,
            ).returncode
        except subprocess.TimeoutExpired:
            continue
        if status < 0:
            crashes[mutant] = time.time() - start
    for mutant in waiting:
        mutant.unlink()
    return Haul(kept=mutants, crashes=crashes)


def unmutated(trial: Trial) -> Haul:
    return Haul(kept=trial.seeds)


CONTENDERS: dict[str, tuple[str, Callable[[Trial], Haul]]] = {
    "libfuzzer": ("mlirfuzz on libFuzzer", partial(campaign, [])),
    "afl": ("mlirfuzz on AFL++", partial(campaign, ["--engine=afl"])),
    "no-feedback": ("mlirfuzz without feedback", partial(campaign, ["--no-feedback"])),
    "process": ("One process for each mutant", process_for_each),
    "libfuzzer-bytes": ("libFuzzer's byte mutation", libfuzzer_bytes),
    "afl-bytes": ("Plain AFL++", afl_bytes),
    "seeds": ("The seeds, unmutated", unmutated),
}
