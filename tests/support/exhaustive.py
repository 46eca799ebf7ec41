"""A plain exhaustive search through the engine, with no cleverness that could be wrong."""

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply


def can_be_won(start, *, cards_back=True, most_positions=None):
    """Try every legal move. Return None if there are more positions than allowed."""
    stack, seen = [start], {_identity(start)}
    while stack:
        position = stack.pop()
        if position.is_won:
            return True
        if most_positions and len(seen) > most_positions:
            return None
        for move in sorted(legal_moves(position), key=lambda move: move.target[:1] == "f"):
            if cards_back or move.source[0] != "f":
                following = apply(position, move)
                if (identity := _identity(following)) not in seen:
                    seen.add(identity)
                    stack.append(following)
    return False


def can_be_won_within(start, moves, most_positions):
    """Search breadth first, knowing only that each card takes a move. None if it is too much."""
    layer, seen, cards = [start], {_identity(start)}, len(start.rules.pack())
    for left in reversed(range(moves)):
        reached, layer = (apply(it, move) for it in layer for move in legal_moves(it)), []
        for position in reached:
            if position.is_won:
                return True
            is_in_time = cards - sum(map(len, position.foundations)) <= left
            if is_in_time and (identity := _identity(position)) not in seen:
                seen.add(identity)
                layer.append(position)
            if len(seen) > most_positions:
                return None
    return False


def fewest_moves(start):
    """Count the moves of a shortest win, breadth first. There must be one."""
    layer, seen, moves = [start], {_identity(start)}, 0
    while not any(position.is_won for position in layer):
        reached = (apply(it, move) for it in layer for move in legal_moves(it))
        fresh = {key: it for it in reached if (key := _identity(it)) not in seen}
        assert fresh, "there is no win"
        seen.update(fresh)
        layer, moves = list(fresh.values()), moves + 1
    return moves


def _identity(position):
    """Forget only the order of foundations, of cells, and of columns with no deal to them due."""
    columns = [
        (hidden, *(card.serial for card in cards))
        for hidden, cards in zip(position.hidden, position.columns, strict=True)
    ]
    talon = tuple(card.serial for card in position.waste + position.stock[::-1])
    if position.rules.draw or not position.stock:
        columns.sort()
    cells = frozenset(position.cells)
    return cells, position.turnovers, len(position.waste), talon, tuple(columns)
