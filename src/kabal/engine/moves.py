"""What a move does. Play, loading, hints and solutions all pass through `apply`."""

from kabal.engine.legality import check
from kabal.engine.notation import COLUMN, DRAW, WASTE, Move, pile_index
from kabal.engine.position import Pile, Position


def apply(position: Position, move: Move) -> Position:
    """Return the position after a move, or raise `IllegalMoveError` with the reason."""
    check(position, move)
    if move != DRAW:
        return _transfer(position, move)
    return _turn_to_waste(position) if position.rules.has_waste else _deal_row(position)


def _turn_to_waste(position: Position) -> Position:
    rules, stock, waste, foundations, columns, hidden = position
    if not stock:
        stock, waste = waste[::-1], ()
    turned = stock[: -rules.draw - 1 : -1]
    return Position(rules, stock[: -rules.draw], waste + turned, foundations, columns, hidden)


def _deal_row(position: Position) -> Position:
    columns = list(position.columns)
    row = position.stock[: -len(columns) - 1 : -1]
    for index, card in enumerate(row):
        columns[index] += (card,)
    dealt = position._replace(stock=position.stock[: -len(row)], columns=tuple(columns))
    for index in range(len(row)):
        dealt = _clear_finished_run(dealt, index)
    return dealt


def _transfer(position: Position, move: Move) -> Position:
    source, target, size = move
    cards = position.pile(source)
    lifted = _with_pile(position, source, cards[:-size])
    moved = _with_pile(lifted, target, position.pile(target) + cards[-size:])
    if position.rules.whole_runs_leave:
        return _clear_finished_run(moved, pile_index(target))
    return moved


def _clear_finished_run(position: Position, column: int) -> Position:
    size = position.rules.top_rank
    if not position.rules.whole_runs_leave or position.run_length(column) < size:
        return position
    cards, foundations = position.columns[column], position.foundations
    foundations = _replaced(foundations, foundations.index(()), cards[: -size - 1 : -1])
    return _with_column(position._replace(foundations=foundations), column, cards[:-size])


def _with_pile(position: Position, name: str, cards: Pile) -> Position:
    if name[0] == COLUMN:
        return _with_column(position, pile_index(name), cards)
    rules, stock, waste, foundations, columns, hidden = position
    if name == WASTE:
        waste = cards
    else:
        foundations = _replaced(foundations, pile_index(name), cards)
    return Position(rules, stock, waste, foundations, columns, hidden)


def _with_column(position: Position, column: int, cards: Pile) -> Position:
    """Replace a column's cards, turning a face-down card that comes free."""
    rules, stock, waste, foundations, columns, hidden = position
    if cards and hidden[column] == len(cards):
        hidden = (*hidden[:column], len(cards) - 1, *hidden[column + 1 :])
    return Position(rules, stock, waste, foundations, _replaced(columns, column, cards), hidden)


def _replaced(piles: tuple[Pile, ...], index: int, cards: Pile) -> tuple[Pile, ...]:
    return (*piles[:index], cards, *piles[index + 1 :])
