"""Compare the Klondike solver with a peer on the reference deals.

The peer is run as ``COMMAND --draw N --seconds S`` with one deal on each line of standard input.
It prints one JSON object a deal, with ``verdict`` and ``ms`` as `kabal solve --json` has them.
"""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

REFERENCE = Path(__file__).parent / "deals"
KABAL = [sys.executable, "-m", "kabal", "solve", "--json", "-"]
_COLUMNS = (
    "Draw", "Solver", "Wrong", "Decided in 10 ms", "100 ms", "the limit", "Median", "CPU time",
    "Of the peer's",
)  # fmt: skip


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


def measure(solver: str, command: list[str], draw: int, seconds: float) -> Run:
    """Run a solver on a reference set."""
    deals, verdicts = zip(*reference_deals(draw), strict=True)
    output = subprocess.check_output(
        [*command, "--draw", str(draw), "--seconds", str(seconds)],
        input="\n".join(deals) + "\n",
        text=True,
    )
    answers = [json.loads(line) for line in output.splitlines()]
    wrong = sum(
        {answer["verdict"], verdict} == {"winnable", "unwinnable"}
        for answer, verdict in zip(answers, verdicts, strict=True)
    )
    decided_ms = [answer["ms"] for answer in answers if answer["verdict"] != "unknown"]
    return Run(solver, draw, wrong, [answer["ms"] for answer in answers], decided_ms)


def table_row(run: Run, peer: Run, seconds: float) -> str:
    """Describe a run as a row of a Markdown table."""
    shares = [f"{run.share_decided(ms):.1f} %" for ms in (10, 100, 1000 * seconds)]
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
        ours = measure("Kabal", KABAL, draw, options.seconds)
        peer = measure(options.name, options.peer, draw, options.seconds)
        for run in (ours, peer):
            print(table_row(run, peer, options.seconds), flush=True)
        runs += [ours, peer]
        all_met &= ours.wrong == 0 and ours.share_decided(1000 * options.seconds) >= 99
        all_met &= sum(ours.all_ms) <= sum(peer.all_ms) / 2
    if options.plot:
        plot(runs, options.seconds, options.plot)
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
