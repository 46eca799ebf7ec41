"""Which moves the rules allow, and why they refuse the others."""

from kabal.engine.cards import Card
from kabal.engine.errors import N_, IllegalMoveError
from kabal.engine.notation import DRAW, FOUNDATION, STOCK, WASTE, Move
from kabal.engine.piles import ANY_RANK, EMPTY, NO_RANKS, Build, PileRules
from kabal.engine.position import Pile, Position

_COVERED = N_("That card comes free when the cards on it are gone.")
_NO_RUN = {
    Build.SAME_SUIT: N_("Only a run in one suit moves together."),
    Build.OTHER_COLOUR: N_("Cards move together only if they go down, red and black in turn."),
    Build.ANY_SUIT: N_("Cards move together only if they go down one by one."),
}
_GAP_STOPS_DEAL = N_(
    "Fill every empty column before you deal, or start a game with the option “Deal onto gaps”."
)
_TOO_FEW_GAPS = N_("Moving so many cards takes more empty columns.")
_TOO_FEW_CELLS = N_(
    "The run is too long: you can move only {most} there. Empty free cells and columns make room."
)


def legal_moves(position: Position) -> list[Move]:
    """List every move that `check` accepts."""
    moves = [] if draw_refusal(position) else [DRAW]
    # Only the piles that want a card's rank are worth asking.
    wanting: dict[int, list[tuple[PileRules, Pile]]] = {}
    wanting_any = []
    for target in position.rules.targets:
        cards = position.pile(target.name)
        wanted = target.takes.ranks[cards[-1].rank if cards else EMPTY]
        if wanted == ANY_RANK:
            wanting_any.append((target, cards))
        else:
            for rank in wanted:
                wanting.setdefault(rank, []).append((target, cards))
    for source in position.rules.sources:
        name = source.name
        lifted = position.pile(name)
        for size in range(1, position.liftable(name) + 1):
            card = lifted[-size]
            for target, cards in wanting.get(card.rank, []) + wanting_any:
                if _put_refusal(position, name, card, size, target, cards) is None:
                    moves.append(Move(name, target.name, size))
    return moves


def check(position: Position, move: Move) -> None:
    """Raise `IllegalMoveError`, with the reason, unless the move is legal."""
    refusal = draw_refusal(position) if move == DRAW else _transfer_refusal(position, move)
    if refusal == _TOO_FEW_CELLS:
        raise IllegalMoveError(refusal, most=_room(position, position.pile(move.target)))
    if refusal is not None:
        raise IllegalMoveError(refusal)


def takes(position: Position, target: str, card: Card) -> bool:
    """Whether a pile would take this card from the waste."""
    pile = position.rules.pile[target]
    return _put_refusal(position, WASTE, card, 1, pile, position.pile(target)) is None


def lift_refusal(position: Position, source: str, size: int) -> str | None:
    """Say why the last `size` cards of a pile cannot be picked up, if they cannot."""
    return _lift_refusal(position, source, size, position.pile(source))


def _lift_refusal(position: Position, source: str, size: int, cards: Pile) -> str | None:
    pile = position.rules.pile[source]
    if pile.lifts == "nothing":
        return pile.refusal_to_lift
    if not 0 < size <= len(cards):
        return N_("That pile does not have so many cards.") if cards else N_("That pile is empty.")
    if pile.covered_by and position.is_covered(source):
        return _COVERED
    if size == 1:
        return None
    if pile.lifts == "top":
        return N_("Only the top card of that pile plays.")
    if size > len(cards) - position.face_down(source):
        return N_("A hidden card turns when the cards on it are gone.")
    return _NO_RUN[position.rules.run] if size > position.liftable(source) else None


def draw_refusal(position: Position) -> str | None:
    """Say why a click on the stock does nothing, if so."""
    rules, columns = position.rules, position.columns
    if not position.stock:
        if not position.waste:
            return (
                N_("The stock is empty.") if STOCK in rules.pile else N_("This game has no stock.")
            )
        if rules.passes == 1:
            return N_("You go through the stock only once in this game.")
        return None if position.may_turn_over else N_("That was the last pass through the stock.")
    if rules.has_waste or rules.deals_onto_gaps or all(columns):
        return None
    # With too few cards to fill the columns, the demand would trap the player.
    return _GAP_STOPS_DEAL if sum(map(len, columns)) >= len(columns) else None


def _transfer_refusal(position: Position, move: Move) -> str | None:
    source, target, size = move
    cards = position.pile(target)
    lifted = position.pile(source)
    if (refusal := _lift_refusal(position, source, size, lifted)) is not None:
        return refusal
    return _put_refusal(position, source, lifted[-size], size, position.rules.pile[target], cards)


def _put_refusal(  # noqa: PLR0913, PLR0917 - the callers have them all at hand
    position: Position, source: str, card: Card, size: int, target: PileRules, cards: Pile
) -> str | None:
    taken = target.takes
    if source == target.name:
        return N_("The card is already there.")
    if taken.ranks == NO_RANKS:
        return taken.refusal
    if source[0] == target.name[0] == FOUNDATION:
        return N_("A card cannot move from one foundation to another.")
    if size > 1 and taken.refusal_of_runs:
        return taken.refusal_of_runs
    if target.covered_by and position.is_covered(target.name):
        return _COVERED
    if not cards:
        if card.rank not in taken.ranks[EMPTY]:
            return taken.refusal_when_empty or taken.refusal
    elif card.rank not in taken.ranks[cards[-1].rank] or not taken.suits.matches(card, cards[-1]):
        return taken.refusal
    if size > 1 and position.rules.runs_need_room and size > _room(position, cards):
        return _TOO_FEW_CELLS if position.cells else _TOO_FEW_GAPS
    return None


def _room(position: Position, target: Pile) -> int:
    """Count the cards that single moves could carry to a column."""
    return (position.cells.count(()) + 1) << (position.columns.count(()) - (not target))
