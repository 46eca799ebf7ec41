"""What a player can ask of a game. A command names a card or a pile, so it can be queued."""

from dataclasses import dataclass, replace
from typing import Literal

from kabal.engine.errors import N_, IllegalMoveError
from kabal.engine.legality import legal_moves, lift_refusal
from kabal.engine.notation import FOUNDATION, Move
from kabal.engine.position import Position
from kabal.play.assist import (
    can_finish,
    finishing_moves,
    goes_up,
    is_safe,
    moved_card,
    safe_moves,
    tap_move,
)
from kabal.play.game import Game, at_step

MOST_MOVES = 10_000


@dataclass(frozen=True)
class Play:
    """Play a move given in notation."""

    action: Literal["move"]
    move: str


@dataclass(frozen=True)
class Tap:
    """Send a card to its best place."""

    action: Literal["tap"]
    card: int | None
    """None for whichever card of the source has somewhere to go, as when a key names the pile."""
    source: str | None = None
    """The pile in which the player saw the card."""


@dataclass(frozen=True)
class Drop:
    """Put a card on the first of these piles that takes it."""

    action: Literal["drop"]
    card: int | None
    piles: tuple[str, ...]
    source: str | None = None


@dataclass(frozen=True)
class Press:
    """Press a button."""

    action: Literal["undo", "redo", "finish", "send-safe"]


@dataclass(frozen=True)
class Jump:
    """Undo or redo as far as a step."""

    action: Literal["jump"]
    step: int


Command = Play | Tap | Drop | Press | Jump


def execute(game: Game, command: Command, *, send_safe_cards: bool = False) -> Game:
    """Carry out a command, or raise a `KabalError` that says why not."""
    if isinstance(command, Press):
        return _press(game, command)
    if isinstance(command, Jump):
        return at_step(game, command.step)
    if not isinstance(command, Play) and _comes_too_late(game, command):
        return game
    move = chosen_move(game, command)
    followers = safe_moves(game.frame.after([move])) if send_safe_cards else []
    return _play(game, [move, *followers])


def chosen_move(game: Game, command: Play | Tap | Drop) -> Move:
    """Work out which move the player means. It may still be illegal."""
    if isinstance(command, Play):
        return Move.parse(command.move)
    position = game.position
    source, size = _cards_meant(position, command)
    if refusal := lift_refusal(position, source, size):
        raise IllegalMoveError(refusal)
    legal = _moves_of(position, source, size)
    if isinstance(command, Drop):
        wanted = [Move(source, pile, size) for pile in command.piles]
        move = next((move for move in wanted if move in legal), None)
        move = move or _nearest_miss(position, wanted)
    else:
        move = tap_move(position, legal) or _move_lacking_room(position, source, size)
    if move is None:
        raise IllegalMoveError(tap_refusal(position, source))
    return move


def tap_refusal(position: Position, source: str) -> str:
    """Say why a tap sends a free card nowhere."""
    rules = position.rules
    if rules.pile[source].takes.pairs_to:
        return N_("Choose a card, and then the one to pair it with.")
    if len(rules.targets) == 1:
        return rules.targets[0].takes.refusal
    return N_("That card has nowhere to go just now.")


def _cards_meant(position: Position, command: Tap | Drop) -> tuple[str, int]:
    """Of a pile alone, take the card that can go up, or else the longest run that can move."""
    if command.card is not None:
        return position.find(command.card)
    source = command.source or ""
    moves = [move for move in legal_moves(position) if move.source == source and move.size]
    if isinstance(command, Drop):
        moves = [move for move in moves if move.target in command.piles]
    else:
        moves = [move for move in moves if tap_move(position, [move])]
    best = max(moves, key=lambda move: (goes_up(move), move.size), default=None)
    return source, best.size if best else 1


def _nearest_miss(position: Position, wanted: list[Move]) -> Move | None:
    """Choose the move to give a reason for. Among foundations, the card's own suit was meant."""
    if not all(move.target.startswith(FOUNDATION) for move in wanted):
        return wanted[0]

    def likeness(move: Move) -> int:
        pile, card = position.pile(move.target), position.pile(move.source)[-move.size]
        return 2 * (pile[-1].suit == card.suit) if pile else 1

    return max(wanted, key=likeness, default=None)


def _move_lacking_room(position: Position, source: str, size: int) -> Move | None:
    """Find where a run would go if it had room to move, so that the refusal can say so."""
    if size == 1:
        return None
    roomy = position._replace(rules=replace(position.rules, runs_need_room=False))
    return tap_move(roomy, _moves_of(roomy, source, size))


def _moves_of(position: Position, source: str, size: int) -> list[Move]:
    return [move for move in legal_moves(position) if (move.source, move.size) == (source, size)]


def _comes_too_late(game: Game, command: Tap | Drop) -> bool:
    """Whether the card has gone up by itself since, so that the player cannot have meant it."""
    if game.is_won or command.card is None:
        return game.is_won
    return command.source not in {None, game.position.find(command.card)[0]}


def _press(game: Game, command: Press) -> Game:
    if command.action == "undo":
        return game.undo()
    if command.action == "redo":
        return game.redo()
    if command.action == "send-safe":
        return game if game.is_won else _send_safe_cards(game)
    moves = finishing_moves(game.position) if can_finish(game.frame) else None
    if not moves:
        raise IllegalMoveError(N_("The win is not certain yet."))
    return _play(game, moves)


def _send_safe_cards(game: Game) -> Game:
    if moves := safe_moves(game.frame):
        return _play(game, moves)
    position = game.position
    ready = [moved_card(position, move) for move in filter(goes_up, legal_moves(position))]
    spared = [card for card in ready if is_safe(position, card)]
    if not ready or not position.rules.builds_up:
        reason = N_("No card can go up just now.")
    elif not spared:
        reason = N_("No card is safe to send up. Those that can go may still be needed.")
    elif spared[0].serial in game.frame.taken_down:
        reason = N_("A card that you took down stays until you send it up yourself.")
    else:
        reason = N_("In draw three the waste is left to you, as its cards shift when one goes.")
    raise IllegalMoveError(reason)


def _play(game: Game, moves: list[Move]) -> Game:
    if game.frame.move_count + len(moves) > MOST_MOVES:
        raise IllegalMoveError(
            N_("A game can have at most {limit} moves. Undo some, or replay the deal."),
            limit=MOST_MOVES,
        )
    return game.play(*moves)
