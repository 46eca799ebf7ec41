"""A program written against the first release. What it printed there is in program.txt."""

import io
import json
import pickle
import subprocess
import sys

import kabal
from kabal import Card, Move, Position


def show_games():
    print(kabal.GAMES[:4])
    for name, settings in [
        ("klondike", {}),
        ("Klondike", {"draw": 3, "suits": 4}),
        ("double klondike", {"draw": 3}),
        ("spider", {"suits": 2}),
        ("forty_thieves", {"draw": 1}),
    ]:
        game = kabal.deal(game=name, cards=79, **settings)
        for turn in range(40):
            if moves := game.legal_moves():
                game = game.play(moves[turn * 7 % len(moves)])
        at = game.position
        print(game, game.score(), game.score(seconds=95), game.is_won, game.can_undo, game.can_redo)
        print(*game.moves, "|", *game.legal_moves(), f"\n{at}")
        print(
            at.stock[-2:], at.waste[-2:], at.foundations[0], at.columns[1], at.hidden, at.pile("t1")
        )
        assert isinstance(at, Position)
        assert game.undo().redo() == game == pickle.loads(pickle.dumps(game))  # noqa: S301
    pack = [rank + suit for suit in "SH" * 4 for rank in "A23456789TJQK"]
    print(kabal.deal("spider", ",".join(pack)).play("draw", Move.parse("draw")).position.columns[9])
    print(Card.parse("10♦"), Card(1, "S").is_red, Card(12, "H").label, Move("t2", "t5", 3))


def show_refusals():
    game = kabal.deal("klondike", 1)
    for attempt in [
        lambda: kabal.deal("klondike", 1, draw=2),
        lambda: kabal.deal("spider", 1, draw=3),
        lambda: kabal.deal("klondike", "AS KD"),
        lambda: kabal.deal("klondike", 0),
        lambda: game.play("t1"),
        lambda: game.play("t9-t1"),
        lambda: game.play("s-t1"),
        lambda: game.play("t1-w"),
        lambda: game.play("t7-t1:2"),
        lambda: game.play("t1-f1"),
        game.undo,
    ]:
        try:
            print(attempt())
        except kabal.KabalError as error:
            print(type(error).__name__, isinstance(error, ValueError), error)


def show_solutions():
    game = kabal.deal("klondike", 79)
    found = kabal.solve(game, seconds=60, nodes=100_000, memory_mb=64, cancelled=lambda: False)
    print(found.verdict, game.play(*found.moves).is_won, found.nodes > 0, found.ms > 0)
    lines = io.StringIO("1\n\n# lost\n2\nAS\n")
    for each in kabal.solve_many(lines, "klondike", draw=3, nodes=100_000, memory_mb=64, jobs=1):
        print(each.verdict if isinstance(each, kabal.Solution) else type(each).__name__)
    survey = kabal.survey(range(1, 5), game="klondike", draw=3, suits=4, seconds=60, jobs=1)
    print(survey, survey.deals, survey.share, [round(end, 3) for end in survey.interval])


def show_commands():
    for command, field in [
        ("solve --game klondike --draw 3 --seconds 60 --nodes 100000 --memory 64 1-2", "verdict"),
        ("survey --draw 3 --jobs 1 1-4", "share"),
        ("autoplay --game spider --suits 1 500009", "won"),
    ]:
        words = [sys.executable, "-m", "kabal", *command.split(), "--json"]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        print(done.returncode, [json.loads(line)[field] for line in done.stdout.splitlines()])


show_games()
show_refusals()
show_solutions()
show_commands()
