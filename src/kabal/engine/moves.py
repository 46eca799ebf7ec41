"""What a move does. Play, loading, hints and solutions all pass through `apply`."""

from kabal.engine.legality import check
from kabal.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, Move, pile_index
from kabal.engine.position import Position


def apply(position: Position, move: Move) -> Position:
    """Return the position after a move, or raise `IllegalMoveError` with the reason."""
    check(position, move)
    if move != DRAW:
        return _transfer(position, move)
    return _turn_to_waste(position) if position.rules.has_waste else _deal_row(position)


def _turn_to_waste(position: Position) -> Position:
    rules, stock, waste, foundations, columns, hidden, cells, turnovers = position
    count = rules.draw
    if not stock:
        stock, waste, turnovers = waste[::-1], (), turnovers + (rules.passes is not None)
        count *= rules.turning_over_draws
    stock, waste = stock[: max(0, len(stock) - count)], waste + stock[: -count - 1 : -1]
    return Position(rules, stock, waste, foundations, columns, hidden, cells, turnovers)


def _deal_row(position: Position) -> Position:
    columns = list(position.columns)
    row = position.stock[: -len(columns) - 1 : -1]
    for index, card in enumerate(row):
        columns[index] += (card,)
    dealt = position._replace(stock=position.stock[: -len(row)], columns=tuple(columns))
    for index in range(len(row)):
        dealt = clear_finished_run(dealt, index)
    return dealt


def _transfer(position: Position, move: Move) -> Position:
    source, target, size = move
    rules, cards = position.rules, position.pile(source)
    position, carried = position.with_pile(source, cards[:-size]), cards[-size:]
    if pairs_to := rules.pile[target].takes.pairs_to:
        *rest, partner = position.pile(target)
        position, carried = position.with_pile(target, tuple(rest)), (partner, *carried)
        target = pairs_to
    position = position.with_pile(target, position.pile(target) + carried)
    for pile in rules.covered:
        if not position.is_covered(pile.name):
            position = position.with_pile(pile.name, position.pile(pile.name))
    return clear_finished_run(position, pile_index(target)) if rules.whole_runs_leave else position


def clear_finished_run(position: Position, column: int) -> Position:
    """Send a column's run from king to ace up, where the rules say so."""
    size = position.rules.top_rank
    if not position.rules.whole_runs_leave or position.run_length(column) < size:
        return position
    cards, foundation = position.columns[column], FOUNDATION_NAMES[position.foundations.index(())]
    position = position.with_pile(foundation, cards[: -size - 1 : -1])
    return position.with_pile(COLUMN_NAMES[column], cards[:-size])
