"""Refuses a position that play cannot lead to. The searches' proofs hold only for the others."""

from collections.abc import Iterator

from kabal.engine.errors import DealError
from kabal.engine.notation import COLUMN
from kabal.engine.position import Position
from kabal.formats.board import up_to
from kabal.games import KINDS


def check_reachable(position: Position) -> None:
    """Raise `DealError`, with the cause, if the rules cannot have put the cards there."""
    for faults in (_in_stock, _in_foundations, _in_columns):
        for fault in faults(position):
            title = KINDS[position.rules.game].title
            raise DealError("This cannot arise in {game}: {fault}.", game=title, fault=fault)


def _in_stock(position: Position) -> Iterator[str]:
    rules, size = position.rules, len(position.stock) + len(position.waste)
    dealt = len(rules.pack()) - sum(rules.columns)
    if position.waste and not rules.has_waste:
        yield "it has no waste"
    if size > dealt:
        yield f"{size} cards are left to draw, and the deal leaves {dealt or 'none'}"
    if not rules.draw and (dealt - size) % len(rules.columns):
        yield f"the stock's {size} cards do not make whole rows"
    if any(cell[1:] for cell in position.cells):
        yield "a free cell holds one card"


def _in_foundations(position: Position) -> Iterator[str]:
    rules = position.rules
    for number, cards in enumerate(position.foundations, 1):
        if cards and cards != up_to(cards[-1]):
            yield f"foundation {number} does not go up from the ace in one suit"
        if cards and rules.whole_runs_leave and len(cards) < rules.top_rank:
            yield f"foundation {number} is not a whole run"


def _in_columns(position: Position) -> Iterator[str]:
    """The columns may stand in any order, as some programs mirror the table."""
    rules, places = position.rules, range(len(position.columns))
    piles = sorted(rules.row(COLUMN), key=lambda pile: pile.dealt)
    for index, pile in zip(sorted(places, key=position.hidden.__getitem__), piles, strict=True):
        if (hidden := position.hidden[index]) > pile.dealt_face_down:
            yield f"column {index + 1} has {hidden} cards face down, which is too many"
    if not rules.draw:
        return  # The stock puts cards on the columns whether they fit or not.
    depths = [_dealt_depth(position, index) for index in places]
    for index, pile in zip(sorted(places, key=depths.__getitem__), piles, strict=True):
        depth, face_up = depths[index], pile.dealt - pile.dealt_face_down
        if depth > position.hidden[index] + face_up:
            base, card = position.columns[index][depth - 2 : depth]
            mark = ", unless that is marked as face down" if rules.dealt_face_down else ""
            yield f"in column {index + 1}, {card} cannot lie on {base}{mark}"


def _dealt_depth(position: Position, index: int) -> int:
    """Count a column's cards up to the last that no move can have put there."""
    cards, fits = position.columns[index], position.rules.build.allows
    depth = len(cards)
    while depth > position.hidden[index] + 1 and fits(cards[depth - 1], cards[depth - 2]):
        depth -= 1
    return depth
