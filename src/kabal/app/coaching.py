"""What the coach needs from a player's stored games, and what it leaves in them."""

import zlib
from dataclasses import dataclass

from kabal.app.records import Loaded, new_record, update_game, with_win
from kabal.app.replies import Reply
from kabal.app.requests import Question
from kabal.app.table import Table
from kabal.coach.hints import Arrow
from kabal.coach.shapes import begins_with
from kabal.engine.errors import N_, KabalError
from kabal.engine.notation import Move
from kabal.play.assist import can_finish
from kabal.play.commands import Press, execute
from kabal.play.game import Game, at_step, first_move, spell_steps
from kabal.play.view import TableView, view_table

STEPS_AT_A_TIME = 200


class MovedOnError(KabalError):
    """A question about a position that is no longer on the table."""


@dataclass(frozen=True, slots=True)
class Step:
    """The table after a step, and the move that the player made next."""

    table: TableView
    move_count: int
    played: Arrow | None


@dataclass(frozen=True, slots=True)
class Steps:
    """Part of a game's history."""

    revision: int
    last_step: int
    steps: list[Step]
    is_won: bool


def game_as_shown(table: Table, question: Question) -> Loaded:
    """Load the game that the player is looking at."""
    loaded = table.find(question.game_id)
    if loaded.record.revision != question.revision:
        raise MovedOnError(N_("The game has moved on. Ask again."))
    return loaded


def note_peek(table: Table, loaded: Loaded) -> None:
    """Mark a game whose player gets help that sees every card."""
    record = loaded.record
    if record.peeked_at is not None:
        return
    now = table.clock.after(record.played_at)
    if record.won_at is None and can_finish(loaded.game.frame):
        # The win was certain before the help came.
        win = execute(loaded.game, Press("finish")).frame
        update_game(table.saves, record, with_win(record, win))
    # The game is read again, as another search may have answered since.
    if all(stored.peeked_at is None for stored in table.saves.games([record.id])):
        # The fair plan in hand may be the very one that loses.
        table.saves.change_game(record.id, {"peeked_at": now, "plan": ""})


def note_plan(table: Table, loaded: Loaded, plan: list[Move]) -> None:
    """Write a plan down with the moves that it follows on, as a count and a checksum."""
    spelled = " ".join([_anchor(loaded.game.moves), *map(str, plan)])
    table.saves.change_game(loaded.record.id, {"plan": spelled})


def rest_of_plan(loaded: Loaded) -> list[Move]:
    """Return what remains of the stored plan, if the player has kept to it."""
    anchor, *planned = loaded.record.plan.split(" ")
    moves = loaded.game.moves
    start = anchor.partition(":")[0]
    if not start.isdecimal() or anchor != _anchor(moves[: int(start)]):
        return []
    plan, followed = list(map(Move.parse, planned)), moves[int(start) :]
    return plan[len(followed) :] if begins_with(loaded.game.deal.rules, plan, followed) else []


def steps_of(loaded: Loaded, first: int) -> Steps:
    """Describe part of a stored game."""
    record, game = loaded
    return Steps(record.revision, game.cursor, some_steps(game, first), record.won_at is not None)


def some_steps(game: Game, first: int) -> list[Step]:
    """Describe some of the steps that stand, each as the player saw it."""
    steps = []
    for step in range(first, min(first + STEPS_AT_A_TIME, game.cursor + 1)):
        frame, played = game.frames[step], None
        if step < game.cursor:
            played = Arrow.of(frame.position, first_move(game.frames[step + 1]))
        steps.append(Step(view_table(frame.position), frame.move_count, played))
    return steps


def play_on(table: Table, game_id: str, step: int) -> Reply[KabalError]:
    """Take a game up at a step. A game that was won is copied, so that its win stays as it was."""
    record, game = loaded = table.find(game_id)
    game = at_step(game, step)
    if game.is_won and step == record.cursor:
        return table.resume(game_id)
    if record.won_at is not None:
        copy = new_record(game.deal, table.clock.now())._replace(
            steps=spell_steps(game),
            cursor=step,
            revision=1,
            elapsed_ms=record.elapsed_ms,
            scoring=record.scoring,
        )
        table.saves.add_games([copy])
        loaded = Loaded(copy, game)
    elif step != record.cursor:
        moved = record._replace(cursor=step, revision=record.revision + 1, last_batch="")
        if not update_game(table.saves, record, moved):
            raise MovedOnError(N_("The game has moved on. Ask again."))
    note_peek(table, loaded)
    table.saves.change_game(loaded.record.id, {"plan": ""})
    return table.resume(loaded.record.id)


def _anchor(moves: list[Move]) -> str:
    return f"{len(moves)}:{zlib.crc32(' '.join(map(str, moves)).encode())}"
