"""Moves made on the player's behalf: taps, safe cards and Finish. None peeks at hidden cards."""

from collections.abc import Iterable

from kabal.engine.cards import ACE, Card
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import CELL, COLUMN, DRAW, FOUNDATION, WASTE, Move, pile_index
from kabal.engine.piles import Build
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.play.game import Frame


def moved_card(position: Position, move: Move) -> Card:
    """Return the card that is picked up."""
    return position.pile(move.source)[-move.size]


def goes_up(move: Move) -> bool:
    """Whether the move puts a card on a foundation."""
    return move.target.startswith(FOUNDATION)


def turns_a_card(position: Position, move: Move) -> bool:
    """Whether the move takes all the face-up cards off a hidden one."""
    hidden = position.face_down(move.source)
    return move.source[0] == COLUMN and 0 < hidden == len(position.pile(move.source)) - move.size


def is_column_swap(position: Position, move: Move) -> bool:
    """Whether the move takes a whole column to an empty one, which changes nothing."""
    return (
        move.source[0] == move.target[:1] == COLUMN
        and not position.pile(move.target)
        and len(position.pile(move.source)) == move.size
    )


def makes_a_pair(position: Position, move: Move) -> bool:
    """Whether the card leaves together with the one that it is put on."""
    return move != DRAW and bool(position.rules.pile[move.target].takes.pairs_to)


def tap_move(position: Position, moves: Iterable[Move]) -> Move | None:
    """Choose among one card's legal moves: its foundation, its best column, or else a cell.

    A tap never makes a pair, as only the player knows which partner is meant.
    """

    def merit(move: Move) -> tuple[bool, int, bool, int]:
        target = pile_index(move.target)
        if move.target[0] != COLUMN:
            return goes_up(move), -(move.target[0] == CELL), True, -target
        column = position.columns[target]
        joins = bool(column) and position.rules.run.allows(moved_card(position, move), column[-1])
        # Ties go to the next column on the right, so that more taps visit each in turn.
        start = pile_index(move.source) if move.source[0] == COLUMN else -1
        distance = (target - start - 1) % len(position.columns)
        return False, position.run_length(target) if joins else 0, bool(column), -distance

    def is_meant(move: Move) -> bool:
        is_idle = is_column_swap(position, move) or move.source[0] == move.target[0] == CELL
        return not is_idle and not makes_a_pair(position, move)

    return max(filter(is_meant, moves), key=merit, default=None)


def safe_moves(frame: Frame) -> list[Move]:
    """List the moves that send up cards no column can need, except those taken down."""
    position, moves = frame.position, []
    while position.rules.builds_down:
        for move in filter(goes_up, legal_moves(position)):
            card = moved_card(position, move)
            # Taking a card from a draw-three waste changes which cards the next pass shows.
            shifts_stock = move.source == WASTE and position.rules.draw > 1
            if not shifts_stock and card.serial not in frame.taken_down and is_safe(position, card):
                moves.append(move)
                position = apply(position, move)
                break
        else:
            break
    return moves


def is_safe(position: Position, card: Card) -> bool:
    """Whether no card can need this one to lie on, and its double keeps a place to go."""
    rules = position.rules
    for suit in set(rules.suits):
        height = _height_needed(rules, card, suit)
        piles = [pile for pile in position.foundations if pile and pile[0].suit == suit]
        if height > 0 and sum(len(pile) >= height for pile in piles) < rules.suits.count(suit):
            return False
    return True


def _height_needed(rules: Rules, card: Card, suit: str) -> int:
    """Say how high every foundation of a suit must be before the card is safe."""
    below = card.rank - 1
    if suit == card.suit:
        return below
    if rules.build.allows(Card(below, suit), card):
        # An ace never needs a column to lie in, so nothing waits for a two.
        return below if below > ACE else 0
    # A card taken back could lie on this one and hold a third, unless that can go straight up.
    return below - 2 if rules.build is Build.OTHER_COLOUR and rules.takes_back else 0


def can_finish(frame: Frame) -> bool:
    """Whether every column card is face up, and the win is certain from the cards seen."""
    position, rules = frame.position, frame.position.rules
    # Without columns to clear away, the last moves are as much the game as the first.
    if position.is_won or any(position.hidden) or not rules.builds_down:
        return False
    # With the whole stock in reach, the lowest card left can always go up.
    if rules.is_summed_up and rules.draw == 1 and rules.redeal:
        return True
    return frame.stock_seen and finishing_moves(position) is not None


def finishing_moves(position: Position) -> list[Move] | None:
    """Play on by moves that plainly gain, drawing when there are none. None if that fails."""
    moves: list[Move] = []
    idle_waste_sizes: set[int] = set()
    while not position.is_won:
        legal = legal_moves(position)
        move = _plain_gain(position, legal)
        if move is not None:
            idle_waste_sizes.clear()
        elif DRAW in legal and len(position.waste) not in idle_waste_sizes:
            move = DRAW
            idle_waste_sizes.add(len(position.waste))
        else:
            return None
        moves.append(move)
        position = apply(position, move)
    return moves


def _plain_gain(position: Position, legal: list[Move]) -> Move | None:
    if upward := list(filter(goes_up, legal)):
        return min(upward, key=lambda move: moved_card(position, move).rank)
    gains = [move for move in legal if move.source == WASTE or _joins_runs(position, move)]
    return max(gains, key=lambda move: moved_card(position, move).rank, default=None)


def _joins_runs(position: Position, move: Move) -> bool:
    """Whether the move makes a run that is longer than the one it takes from."""
    is_between_columns = move.source[0] == move.target[:1] == COLUMN
    if not is_between_columns or not (target := position.pile(move.target)):
        return False
    if not position.rules.run.allows(moved_card(position, move), target[-1]):
        return False
    left_behind = position.run_length(pile_index(move.source)) - move.size
    # Splitting a run is a gain only where it is length that takes a run off the table.
    may_split = position.rules.whole_runs_leave
    return left_behind < (position.run_length(pile_index(move.target)) if may_split else 1)
