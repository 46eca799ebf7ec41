"""`kabal autoplay`."""

import json
from collections import Counter
from functools import partial

import typer

from kabal.cli.deal_input import (
    DrawOption,
    Entry,
    GameOption,
    JobsOption,
    JsonOption,
    PassesOption,
    Sources,
    SuitsOption,
    chosen_game,
    compile_once,
    ending_cleanly,
    read_entries,
    results,
    with_moves,
)
from kabal.coach import plans
from kabal.coach.explaining import explain_each
from kabal.engine.deals import Deal
from kabal.play.game import Game


def autoplay(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = "klondike",
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Play deals by following the fair hint, with no undo."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes)
    won: Counter[bool] = Counter()
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(choice.rules, "search", "fair")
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


def _play(deal: Deal, *, explained: bool) -> tuple[plans.Autoplay, list[str]]:
    played = plans.autoplay(deal)
    explanations = explain_each(Game.start(deal).frame, played.moves) if explained else ()
    return played, [each.in_words() for each in explanations]


def _as_json(entry: Entry, played: plans.Autoplay, reasons: list[str]) -> str:
    fields = {"won": played.won, "moves": list(map(str, played.moves)), "ms": played.ms}
    return json.dumps({**fields, **entry.fields, "reasons": reasons})


def _as_text(entry: Entry, played: plans.Autoplay) -> str:
    ending = "won in" if played.won else "no way forward after"
    return with_moves(f"{entry}: {ending} {len(played.moves)} moves", played.moves)
