"""The results as a table and a plot."""
from pathlib import Path
from statistics import median_low

from matplotlib.figure import Figure  # type: ignore[import]

from contenders import CONTENDERS
from measure import Result

Results = dict[str, list[Result]]


def median_run(runs: list[Result]) -> Result:
    count = median_low(len(run.sites) for run in runs)
    return next(run for run in runs if len(run.sites) == count)


def table(results: Results, seconds: int) -> str:
    """Markdown. A contender with several runs shows the one with the median of sites."""
    of_seeds = results["seeds"][0].sites.keys()
    rows = [
        ["Contender", "Sites", "Beyond the seeds", "Edges", "Inputs/s", "Valid",
         "Ops a program", "Peak MB"],
        ["---"] * 8,
    ]
    for name, runs in results.items():
        run, is_timed = median_run(runs), name != "seeds"
        each = ", ".join(f"{len(other.sites):,}" for other in runs)
        rows.append([
            CONTENDERS[name][0],
            f"{len(run.sites):,}" + (f" (of {each})" if len(runs) > 1 else ""),
            f"{len(run.sites.keys() - of_seeds):,}",
            f"{run.edges:,}",
            f"{run.inputs / seconds:,.0f}" if is_timed else "",
            f"{run.valid / max(run.inputs, 1):.1%}",
            # Of byte mutation, only the inputs that it has kept are at hand.
            "" if name.endswith("-bytes") else f"{run.ops_of_program:.1f}",
            f"{run.peak_megabytes:,.0f}" if is_timed else "",
        ])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def plot(results: Results, seconds: int, path: Path) -> None:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for name, runs in results.items():
        if name == "seeds":
            continue
        times = sorted(min(second, seconds) for second in median_run(runs).sites.values())
        axes.step(
            [second / 60 for second in [0, *times, seconds]],
            [*range(len(times) + 1), len(times)],
            where="post",
            label=CONTENDERS[name][0],
        )
    axes.set(xlabel="Minutes on one core", ylabel="Distinct crashes", xlim=(0, seconds / 60))
    axes.set_ylim(bottom=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, dpi=110)
