"""`kabal autoplay`."""

import json

import typer

from kabal.cli.deal_input import (
    DrawOption,
    GameOption,
    JobsOption,
    JsonOption,
    Sources,
    SuitsOption,
    compile_once,
    ending_cleanly,
    read_entries,
    results,
    wished,
    with_moves,
)
from kabal.coach import plans


def autoplay(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = "klondike",
    draw: DrawOption = None,
    suits: SuitsOption = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Play deals by following the fair hint, with no undo."""
    wish, wins = wished(game, draw, suits), 0
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(wish.rules, "search", "fair")
        for entry, played in results(plans.autoplay, entries, wish, jobs):
            wins += played.won
            if as_json:
                fields = {"won": played.won, "moves": list(map(str, played.moves)), "ms": played.ms}
                print(json.dumps({**fields, entry.kind: entry.number}), flush=True)
            else:
                ending = "won in" if played.won else "no way forward after"
                print(with_moves(f"{entry}: {ending} {len(played.moves)} moves", played.moves))
    typer.echo(f"Won {wins:,} of {entries.total:,} ({100 * wins / entries.total:.1f} %)", err=True)
