"""`kabal autoplay`."""

import json
import textwrap
from collections import Counter
from functools import partial

import typer

from kabal.cli.deal_input import (
    DrawOption,
    GameOption,
    GapsOption,
    JobsOption,
    JsonOption,
    PassesOption,
    Sources,
    SuitsOption,
    chosen_game,
    compile_once,
    ending_cleanly,
    results,
)
from kabal.cli.sources import Entry, read_entries
from kabal.coach import plans
from kabal.coach.explaining import explain_each
from kabal.engine.position import Position
from kabal.play.game import Frame


def autoplay(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = None,
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    gaps: GapsOption = False,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Play deals by following the fair hint, with no undo."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes, gaps=int(gaps))
    won: Counter[bool] = Counter()
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(entries, choice, "search", "fair")
        try:
            work = partial(_play, explained=as_json)
            for entry, (played, reasons) in results(work, entries, choice, jobs):
                won[played.won] += 1
                line = _as_json(entry, played, reasons) if as_json else _as_text(entry, played)
                print(line, flush=True)
        finally:
            # After a bad line or Ctrl-C, the games that were played still count.
            if won:
                share = 100 * won[True] / won.total()
                typer.echo(f"Won {won[True]:,} of {won.total():,} ({share:.1f} %)", err=True)


def _play(position: Position, *, explained: bool) -> tuple[plans.Autoplay, list[str]]:
    frame = Frame.at(position)
    played = plans.autoplay_from(frame)
    explanations = explain_each(frame, played.moves) if explained else ()
    return played, [each.in_words() for each in explanations]


def _as_json(entry: Entry, played: plans.Autoplay, reasons: list[str]) -> str:
    fields = {"won": played.won, "moves": list(map(str, played.moves)), "ms": played.ms}
    return json.dumps({**fields, **entry.fields, "reasons": reasons})


def _as_text(entry: Entry, played: plans.Autoplay) -> str:
    ending = "won in" if played.won else "no way forward after"
    lines = textwrap.wrap(" ".join(map(str, played.moves)), 78, break_on_hyphens=False)
    return "\n  ".join([f"{entry}: {ending} {len(played.moves)} moves", *lines])
