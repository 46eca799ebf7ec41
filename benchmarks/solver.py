"""Compare the Klondike solver with a peer on the reference deals.

The peer is run as ``COMMAND --draw N --seconds S`` with one deal on each line of standard input.
It prints one JSON object a deal, with ``verdict`` and ``ms`` as `kabal solve --json` has them.
Kabal's time is what a survey takes from one checked verdict to the next.
"""

import argparse
import json
import shlex
import subprocess
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from kabal.solver.batch import GameChoice, each_verdict
from kabal.solver.budget import Budget, cpu_seconds

REFERENCE = Path(__file__).parent / "deals"
_MOST_MEDIAN_MS = 0.2
_MOST_OF_THE_PEERS = 0.05
_COLUMNS = (
    "Draw", "Solver", "Wrong", "Decided in 1 ms", "10 ms", "the limit", "Median", "CPU time",
    "Of the peer's",
)  # fmt: skip


Answer = tuple[str, float]
"""A verdict, and its milliseconds."""


class Run(NamedTuple):
    """One solver's results on one set of deals."""

    solver: str
    draw: int
    wrong: int
    all_ms: list[float]
    decided_ms: list[float]

    def share_decided(self, within_ms: float) -> float:
        """Return the percentage of deals that were decided within a time."""
        return 100 * sum(ms <= within_ms for ms in self.decided_ms) / len(self.all_ms)


def reference_deals(draw: int) -> list[list[str]]:
    """Return each reference deal's cards and verdict."""
    text = (REFERENCE / f"klondike-draw{draw}.tsv").read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()]


def our_answers(deals: Sequence[str], draw: int, seconds: float) -> Iterator[Answer]:
    """Survey the deals. The clock starts when the kernels are loaded."""
    verdicts = each_verdict(Budget(seconds), deals, GameChoice("klondike", {"draw": draw}), jobs=1)
    started = cpu_seconds()
    for verdict in verdicts:
        yield str(verdict), 1000 * (cpu_seconds() - started)
        started = cpu_seconds()


def peer_answers(
    command: list[str], deals: Sequence[str], draw: int, seconds: float
) -> Iterator[Answer]:
    """Run the peer, which times itself."""
    output = subprocess.check_output(
        [*command, "--draw", str(draw), "--seconds", str(seconds)],
        input="\n".join(deals) + "\n",
        text=True,
    )
    return ((each["verdict"], each["ms"]) for each in map(json.loads, output.splitlines()))


def measure(solver: str, ask: Callable[..., Iterator[Answer]], draw: int, seconds: float) -> Run:
    """Run a solver on a reference set."""
    deals, verdicts = zip(*reference_deals(draw), strict=True)
    answers = list(ask(deals, draw, seconds))
    wrong = sum(
        {found, verdict} == {"winnable", "unwinnable"}
        for (found, _), verdict in zip(answers, verdicts, strict=True)
    )
    decided_ms = [ms for found, ms in answers if found != "unknown"]
    return Run(solver, draw, wrong, [ms for _, ms in answers], decided_ms)


def table_row(run: Run, peer: Run, seconds: float) -> str:
    """Describe a run as a row of a Markdown table."""
    shares = [f"{run.share_decided(ms):.1f} %" for ms in (1, 10, 1000 * seconds)]
    times = f"{median(run.all_ms):.2f} ms", f"{sum(run.all_ms) / 1000:.2f} s"
    ratio = f"{sum(run.all_ms) / sum(peer.all_ms):.3f}"
    cells = (str(run.draw), run.solver, str(run.wrong), *shares, *times, ratio)
    return f"| {' | '.join(cells)} |"


def plot(runs: list[Run], seconds: float, path: Path) -> None:
    """Draw the share decided against time, in one panel for each draw."""
    from matplotlib.figure import Figure  # noqa: PLC0415 - an optional dependency

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    panels = dict(zip((1, 3), figure.subplots(1, 2, sharey=True), strict=True))
    times = [1000 * seconds / 10 ** (step / 50) for step in range(251)]
    for run in runs:
        panel = panels[run.draw]
        panel.plot(times, [run.share_decided(ms) for ms in times], label=run.solver)
        panel.set(title=f"Draw {run.draw}", xscale="log", xlabel="CPU time a deal (ms)")
        panel.grid(visible=True, alpha=0.3)
    panels[1].set(ylabel="Deals decided (%)", ylim=(0, 101))
    panels[1].legend(loc="lower right")
    figure.savefig(path, dpi=110, metadata={"Software": None})


def main() -> None:
    """Print the comparison, and exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=shlex.split, help="the peer's command, in quotes")
    parser.add_argument("--name", default="peer", help="what to call the peer")
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--plot", type=Path, help="a PNG file to draw; needs the `plot` extra")
    options = parser.parse_args()
    print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|")
    runs, all_met = [], True
    for draw in (1, 3):
        ours = measure("Kabal", our_answers, draw, options.seconds)
        peer = measure(options.name, partial(peer_answers, options.peer), draw, options.seconds)
        for run in (ours, peer):
            print(table_row(run, peer, options.seconds), flush=True)
        runs += [ours, peer]
        all_met &= ours.wrong == 0 and ours.share_decided(1000 * options.seconds) >= 99
        all_met &= sum(ours.all_ms) <= _MOST_OF_THE_PEERS * sum(peer.all_ms)
        all_met &= median(ours.all_ms) <= _MOST_MEDIAN_MS
    if options.plot:
        plot(runs, options.seconds, options.plot)
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
