"""The solver and the hints in Chromium's search worker, beside the same work done natively."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import call
from statistics import quantiles
from typing import Any

from benchmarks.report import Figure, run
from harness.browser.launch import built_site, chromium, hosting
from kabal.app.searches import Job
from kabal.browser.bundle import current_version
from kabal.coach import jobs
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import settings_of, strict_rules
from kabal.play.game import Game
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position

Ask = Callable[[Job], tuple[list[Any], float]]
"""Returns a job's answers, and the milliseconds from asking to the last."""

# The deals to solve, the nodes that each may take, and the deals to play by the hints.
_WORK = {"klondike": (300, 1_000_000, 10), "freecell": (20, 100_000, 100)}
_USUAL_WORK = 20, 100_000, 4
_ROUNDS = 3
_ASK = """async (job) => {
  window.worker ??= new (await import(location.href)).SearchWorker();
  const start = performance.now();
  const reader = worker.run({ toJs: () => Uint8Array.fromBase64(job) }, true);
  const answers = [];
  for (let news = await reader.read(); !news.done; news = await reader.read()) {
    if (news.value === "failed") throw new Error("The search worker failed.");
    if (news.value instanceof Uint8Array) answers.push(news.value.toBase64());
  }
  return [answers, performance.now() - start];
}"""


def measure(game: str) -> Iterator[Figure]:
    """Solve and play deals from number 1 on."""
    to_solve, nodes, to_play = _WORK.get(game, _USUAL_WORK)
    with _search_worker() as ask:
        for rules in (each for each in strict_rules() if each.game == game):
            name = ", ".join(f"{key} {value}" for key, value in settings_of(rules).items()) or game
            for figure in (*_solving(ask, rules, to_solve, nodes), _hinting(ask, rules, to_play)):
                yield figure._replace(name=f"{name}: {figure.name}")


def _solving(ask: Ask, rules: Rules, count: int, nodes: int) -> Iterator[Figure]:
    """A worker has no CPU clock, so each side's best round counts."""
    budget = Budget(nodes=nodes, memory_mb=SMALL_MEMORY_MB)
    starts = [Deal.numbered(rules, number).start() for number in range(1, count + 1)]
    searches = [partial(solve_position, start, budget) for start in starts]
    # The worker has none of this file, so the job is made of built-in functions.
    job: Any = partial(next, iter([map(call, searches)]))
    native, device = [], []
    for _ in range(_ROUNDS):
        native.append([search() for search in searches])
        device.append(ask(job)[0])
    differing = sum(
        (one.verdict, one.moves, one.nodes) != (other.verdict, other.moves, other.nodes)
        for one, other in zip(native[0], device[0], strict=True)
    )
    yield Figure(f"answers that differ, of {count}", differing, "", 0)
    here, there = (min(sum(each.ms for each in it) for it in side) for side in (native, device))
    yield Figure("solver's time a deal", there / count, "ms")
    yield Figure("of its native time", there / here, "times", 2)


def _hinting(ask: Ask, rules: Rules, count: int) -> Figure:
    times = []
    for number in range(1, count + 1):
        frame = Game.start(Deal.numbered(rules, number)).frame
        while not frame.position.is_won:
            (plan,), milliseconds = ask(partial(jobs.hint, frame))
            times.append(milliseconds)
            if not plan:
                break
            frame = frame.after(plan)
    return Figure("95 % of searched hints within", quantiles(times, n=20)[-1], "ms", 300)


@contextmanager
def _search_worker() -> Iterator[Ask]:
    with hosting(built_site()) as host, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{host.address}device/{current_version()}/static/js/device/searches.js")

        def ask(job: Job) -> tuple[list[Any], float]:
            answers, milliseconds = page.evaluate(_ASK, b64encode(pickle.dumps(job)).decode())
            return [pickle.loads(b64decode(each)) for each in answers], milliseconds  # noqa: S301

        yield ask


if __name__ == "__main__":
    run(__doc__, measure)
