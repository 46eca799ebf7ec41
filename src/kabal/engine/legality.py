"""Which moves the rules allow, and why they refuse the others."""

from collections.abc import Iterator

from kabal.engine.cards import ACE, Card
from kabal.engine.errors import N_, IllegalMoveError
from kabal.engine.notation import (
    COLUMN,
    COLUMN_NAMES,
    DRAW,
    FOUNDATION,
    FOUNDATION_NAMES,
    STOCK,
    WASTE,
    Move,
    pile_index,
)
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Build

_BUILD_REFUSALS = {
    Build.OTHER_COLOUR: N_("A card goes on one that is one higher and of the other colour."),
    Build.SAME_SUIT: N_("A card goes on one that is one higher and of the same suit."),
    Build.ANY_SUIT: N_("A card goes on one that is one higher."),
}


def legal_moves(position: Position) -> list[Move]:
    """List every move that `check` accepts."""
    rules = position.rules
    moves = [] if _draw_refusal(position) else [DRAW]
    # Only the places that want a card's rank are worth asking.
    wanting: dict[int, list[tuple[str, Pile]]] = {}
    if not rules.whole_runs_leave:
        for name, pile in zip(FOUNDATION_NAMES, position.foundations, strict=False):
            wanting.setdefault(len(pile) + 1, []).append((name, pile))
    gaps = []
    for name, pile in zip(COLUMN_NAMES, position.columns, strict=False):
        if pile:
            wanting.setdefault(pile[-1].rank - 1, []).append((name, pile))
        else:
            gaps.append((name, pile))
    for source, size, card in _liftable(position):
        for target, pile in wanting.get(card.rank, []) + gaps:
            if target[0] == COLUMN:
                refusal = _column_refusal(position, card, size, pile)
            else:
                refusal = _foundation_refusal(position, source, card, size, pile)
            if refusal is None:
                moves.append(Move(source, target, size))
    return moves


def check(position: Position, move: Move) -> None:
    """Raise `IllegalMoveError`, with the reason, unless the move is legal."""
    refusal = _draw_refusal(position) if move == DRAW else _transfer_refusal(position, move)
    if refusal is not None:
        raise IllegalMoveError(refusal)


def takes(position: Position, target: str, card: Card) -> bool:
    """Whether a column or a foundation would take this card from the waste."""
    pile = position.pile(target)
    if target[0] == COLUMN:
        return _column_refusal(position, card, 1, pile) is None
    return _foundation_refusal(position, WASTE, card, 1, pile) is None


def lift_refusal(position: Position, source: str, size: int) -> str | None:
    """Say why the last `size` cards of a pile cannot be picked up, if they cannot."""
    cards = position.pile(source)
    if source == STOCK:
        return N_("Click the stock to draw from it.")
    if not 0 < size <= len(cards):
        return N_("That pile does not have so many cards.") if cards else N_("That pile is empty.")
    if source[0] == COLUMN:
        if size > len(cards) - position.face_down(source):
            return N_("A hidden card turns when the cards on it are gone.")
        if size > 1 and size > position.run_length(pile_index(source)):
            return N_("Only a run in one suit moves together.")
    elif source[0] == FOUNDATION and position.rules.whole_runs_leave:
        return N_("A finished run stays where it is.")
    elif size > 1:
        return N_("Only the top card of that pile plays.")
    return None


def _liftable(position: Position) -> Iterator[tuple[str, int, Card]]:
    if position.waste:
        yield WASTE, 1, position.waste[-1]
    for column, cards in enumerate(position.columns):
        for size in range(1, position.run_length(column) + 1):
            yield COLUMN_NAMES[column], size, cards[-size]
    if not position.rules.whole_runs_leave:
        for name, cards in zip(FOUNDATION_NAMES, position.foundations, strict=False):
            if cards:
                yield name, 1, cards[-1]


def _draw_refusal(position: Position) -> str | None:
    rules, columns = position.rules, position.columns
    if not position.stock:
        if not position.waste:
            return N_("The stock is empty.")
        return None if rules.redeal else N_("You go through the stock only once in this game.")
    # With too few cards to fill the columns, the demand would trap the player.
    if not rules.has_waste and not all(columns) and sum(map(len, columns)) >= len(columns):
        return N_("Fill every empty column before you deal.")
    return None


def _transfer_refusal(position: Position, move: Move) -> str | None:
    source, target, size = move
    pile = position.pile(target)
    if refusal := lift_refusal(position, source, size):
        return refusal
    if source == target:
        return N_("The card is already there.")
    card = position.pile(source)[-size]
    if target[0] == COLUMN:
        return _column_refusal(position, card, size, pile)
    if target[0] == FOUNDATION:
        return _foundation_refusal(position, source, card, size, pile)
    return N_("Cards cannot be put on the stock or the waste.")


def _column_refusal(position: Position, card: Card, size: int, column: Pile) -> str | None:
    rules = position.rules
    if column:
        if not rules.build.allows(card, column[-1]):
            return _BUILD_REFUSALS[rules.build]
    elif rules.only_king_in_gap and card.rank != rules.top_rank:
        return N_("Only a king can go in an empty column.")
    if rules.runs_need_room and size > 2 ** (position.columns.count(()) - (not column)):
        return N_("Moving so many cards takes more empty columns.")
    return None


def _foundation_refusal(
    position: Position, source: str, card: Card, size: int, foundation: Pile
) -> str | None:
    if position.rules.whole_runs_leave:
        return N_("A run from king to ace in one suit goes up by itself.")
    if source[0] == FOUNDATION:
        return N_("A card cannot move from one foundation to another.")
    if size > 1:
        return N_("Cards go to a foundation one at a time.")
    if not foundation:
        return None if card.rank == ACE else N_("A foundation begins with an ace.")
    if Build.SAME_SUIT.allows(foundation[-1], card):
        return None
    return N_("A foundation takes the next card of its own suit.")
