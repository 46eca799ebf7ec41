"""Short series of moves, cut and continued so that two of them can be compared fairly."""

from collections.abc import Sequence
from contextlib import suppress

from kabal.coach.plans import plan_from
from kabal.coach.shapes import begins_with
from kabal.coach.sight import shows_a_card, unseen_cards
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import DRAW, STOCK, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, is_safe, moved_card
from kabal.play.game import Frame, Game, first_move
from kabal.puzzles.judging import is_harmless

_MOST_CARDS_MOVED = 10
_LONG_LINE = 40
PLANS_AHEAD = 5
"""How far the hints are followed to see what a move spoils."""


def is_all_known(frame: Frame) -> bool:
    """Whether the unseen cards can lie in one way only."""
    return len(set(unseen_cards(frame))) <= 1


def is_real(position: Position, move: Move) -> bool:
    """Whether a move is a choice. Leafing through a stock that comes round again is none.

    Nor is removing a card that needs no partner, or sending a safe card up where there is no stock
    to shift and no card to turn.
    """
    rules = position.rules
    if move == DRAW:
        return not (rules.has_waste and rules.redeal)
    if not rules.builds_down:
        return not goes_up(move)
    is_open = STOCK not in rules.pile and not rules.dealt_face_down
    return not (is_open and goes_up(move) and is_safe(position, moved_card(position, move)))


def can_be_taken_back(frame: Frame, move: Move) -> bool:
    """Whether ordinary moves lead straight back, so that this one commits to nothing."""
    position = frame.position
    if move == DRAW:
        in_step = not position.stock or len(position.waste) % max(position.rules.draw, 1) == 0
        return in_step and not is_real(position, move)
    return is_harmless(position, move)


def moves_to_news(frame: Frame, moves: Sequence[Move]) -> int | None:
    """Count a line's moves up to and with the first that shows a card, if any does."""
    for length, move in enumerate(moves, 1):
        before, frame = frame, frame.after([move])
        if shows_a_card(before, frame):
            return length
    return None


def up_to_news(frame: Frame, moves: Sequence[Move]) -> list[Move]:
    """Cut a line after the first move that shows a card. So far, it could be planned."""
    return list(moves[: moves_to_news(frame, moves)])


def continued(frame: Frame, moves: Sequence[Move]) -> list[Move]:
    """Go on with a plan to the next new card, so that a line is judged at its best."""
    if length := moves_to_news(frame, moves):
        return list(moves[:length])
    return [*moves, *plan_from(frame.after(moves), quick=True)]


def continuations(frame: Frame, moves: Sequence[Move], rival: Sequence[Move]) -> list[list[Move]]:
    """List ways to go on: by a plan, and by the rival's own moves if they can still be made."""
    lines = [continued(frame, moves)]
    if not moves_to_news(frame, moves):
        with suppress(IllegalMoveError):
            lines.append([*moves, *_same_cards(frame, frame.after(moves), rival)])
    return lines[:1] + [line for line in lines[1:] if line != lines[0]]


def _same_cards(frame: Frame, other: Frame, line: Sequence[Move]) -> list[Move]:
    """Move the same cards to the same piles on another table, up to the first new card there."""
    moves: list[Move] = []
    for move in line:
        same = move
        if move != DRAW:
            source, size = other.position.find(moved_card(frame.position, move).serial)
            same = Move(source, move.target, size)
        frame = frame.after([move])
        is_gone = move != DRAW and frame.position.rules.pile[same.source].lifts == "nothing"
        if same.source != same.target and not is_gone:
            before, other = other, other.after([same])
            moves.append(same)
            if shows_a_card(before, other):
                break
    return moves


def hinted(frame: Frame, plans: int = 1) -> list[Move]:
    """Follow the hints until so many of their plans have held a real move."""
    moves: list[Move] = []
    while plans and (plan := plan_from(frame)):
        plans -= is_real(frame.position, DRAW) or any(move != DRAW for move in plan)
        frame, moves = frame.after(plan), moves + plan
    return moves


def follows_a_hint(game: Game, step: int) -> bool:
    """Whether the move at a step is part of a plan that a hint could have given by then."""
    moves = [first_move(game.frames[step + 1])]
    for start in range(step, max(step - _LONG_LINE, -1), -1):
        frame, before = game.frames[start], game.frames[max(start - 1, 0)]
        is_news = start == 0 or shows_a_card(before, frame)
        is_fresh = is_news or start == step or frame.step != str(DRAW)
        if is_fresh and begins_with(frame.position.rules, plan_from(frame), moves):
            return True
        if is_news:
            break
        moves[:0] = map(Move.parse, frame.step.split())
    return False


def up_to_gain(frame: Frame, moves: Sequence[Move]) -> list[Move]:
    """Cut a line to what is worth showing: up to the first new card after a card has moved."""
    cards_moved = 0
    for length, move in enumerate(moves, 1):
        before, frame = frame, frame.after([move])
        cards_moved += move != DRAW
        is_long = move != DRAW and (cards_moved == _MOST_CARDS_MOVED or length >= _LONG_LINE)
        is_gain = cards_moved and shows_a_card(before, frame) and is_real(before.position, move)
        if is_long or is_gain:
            return list(moves[:length])
    return list(moves)


def come_to_the_same(frame: Frame, line: Sequence[Move], other: Sequence[Move]) -> bool:
    """Whether two lines that end at their first new card leave the same table."""
    return layout(frame.after(line).position) == layout(frame.after(other).position)


def layout(position: Position) -> object:
    """Describe a table by the cards' serials, whichever gap or foundation they went to."""
    piles = []
    for name, cards in position.piles():
        serials = [card.serial for card in cards]
        # The order in which pairs were taken off makes no difference.
        is_heap = position.rules.pile[name].place.zone == "goal"
        piles.append((name[0], sorted(serials) if is_heap else serials))
    return sorted(piles), sum(position.hidden), position.turnovers
