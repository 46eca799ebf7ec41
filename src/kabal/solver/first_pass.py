"""What to play while a stock that comes round again has not been seen through.

Looking costs nothing, so only moves that are hardly ever regretted come before it.
"""

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, is_safe, moved_card, turns_a_card


def first_pass_plan(position: Position, *, builds_from_waste: bool = True) -> list[Move]:
    """Send safe cards up, and then turn a hidden card if that is plainly right, or else draw.

    With one pack, a card from the waste too often takes a place that its twin had more need of.
    """
    # Taking a card from a draw-three waste changes which cards the next pass shows.
    sources = {COLUMN, WASTE} if position.rules.draw == 1 else {COLUMN}
    moves = [move for move in legal_moves(position) if move.source[0] in sources]
    for move in filter(goes_up, moves):
        if is_safe(position, moved_card(position, move)):
            if turns_a_card(position, move):
                return [move]
            rest = first_pass_plan(apply(position, move), builds_from_waste=builds_from_waste)
            return [move, *rest]
    if turning := _turning_moves(position):
        return [max(turning, key=lambda move: position.face_down(move.source))]
    for move in moves:
        is_a_place = builds_from_waste and move.source == WASTE and not goes_up(move)
        if is_a_place and (turning := _turning_moves(apply(position, move))):
            return [move, max(turning, key=lambda move: position.face_down(move.source))]
    return [DRAW] if position.stock else []


def _turning_moves(position: Position) -> list[Move]:
    """List the moves to another card that turn one. A gap is too precious to spend unseen."""
    return [
        move
        for move in legal_moves(position)
        if turns_a_card(position, move) and not goes_up(move) and position.pile(move.target)
    ]
