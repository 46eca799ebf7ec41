"""How Klondike's fair player chooses in a sampled world. docs/coach.md says how it learned."""

from typing import NamedTuple

from kabal.games.double_klondike.weights import DRAW_ONE, DRAW_THREE
from kabal.games.odds import Odds

# Klondike's own search needs none. The win finder, when tried on it, borrows these.
WEIGHTS = {"klondike/draw1": DRAW_ONE, "klondike/draw3": DRAW_THREE}


class Habits(NamedTuple):
    """The costs order the search for ways to turn a card. The rest is what such a way is worth."""

    costs: tuple[tuple[int, ...], ...]
    """Rows: from the stock to a column, and up; a column's last dealt card; up; back down.

    Columns: always; the card is wanted as a place; a waiting card needs it up; the next in its suit
    is at hand; a king needs a gap; a stock card could lie on it; its twin has yet to move.
    """
    cards: tuple[tuple[int, ...], ...]
    """Rows: hidden; on a hidden card; on three or more; a column's last dealt card; in the stock
    and within reach; out of reach; loose; up.

    Columns: always; at most a three; at most a seven; a king; it has a place; it can go up; its
    twin is loose; a stock card can give it a place; both its places are out, and neither is free.
    """
    hidden_beneath: tuple[int, ...]
    """By the hidden cards in the column where one is turned."""
    playable_stock: tuple[int, ...]
    """For none, one, or more stock cards that can then be played."""
    later_in_stock: int
    """Each card from the first of those on, as playing it changes which of them come up."""
    another_turn: int
    """One move can then turn another card."""
    turn_upward: int
    """The last move is to a foundation."""
    move: int
    nodes: int
    """After so many, a search gives up. It is a power of two."""


# By the cards in a draw.
HABITS = {
    1: Habits(
        costs=(
            (23, -27, 3, 3, 18, 17, -24),
            (12, 17, -15, -2, 10, 19, -22),
            (33, 3, -10, 2, -14, 8, -6),
            (6, 13, -23, -9, 16, 7, -8),
            (29, -23, 4, -14, -5, 5, -7),
        ),
        cards=(
            (0, 0, 0, 0, 10, -1, -18, 10, -7),
            (0, -5, -12, -17, 10, 5, 21, 10, -12),
            (-18, 11, 13, 34, 26, 7, -36, 11, -10),
            (26, -11, -5, 0, 5, 11, 15, 5, -4),
            (7, 2, -2, -7, -3, -7, 0, 12, -6),
            (0, 0, 0, 0, 0, 0, 0, 0, 0),
            (-3, 2, 1, 17, 3, 8, 0, 10, 6),
            (2, 2, 6, -12, 2, 0, -2, 8, 15),
        ),
        hidden_beneath=(0, -10, 10, 26, 42, 62, 70),
        playable_stock=(0, 9, 19),
        later_in_stock=1,
        another_turn=5,
        turn_upward=-8,
        move=-13,
        nodes=256,
    ),
    3: Habits(
        costs=(
            (23, -48, -11, 4, 36, 5, -6),
            (11, -14, -28, -22, 22, 14, 0),
            (30, -2, 8, -13, -18, 6, 17),
            (6, 16, -36, -10, 7, 6, 11),
            (48, -28, 2, -7, 0, -2, 10),
        ),
        cards=(
            (0, 0, 0, 0, 9, 0, -12, 1, -8),
            (0, 0, -6, -10, 15, -1, 12, 4, -6),
            (-2, 6, 9, 18, 12, 8, -28, 5, -11),
            (46, 0, -7, 3, 10, -3, 9, 3, 7),
            (1, 5, 4, -5, 5, 4, -3, 6, -3),
            (2, 7, 4, -10, 9, -3, -2, 2, -10),
            (6, -1, 3, 20, 4, 2, -3, 10, 10),
            (10, 7, 4, -1, 9, 0, -4, 4, 6),
        ),
        hidden_beneath=(0, 2, 17, 31, 40, 44, 55),
        playable_stock=(0, 43, 54),
        later_in_stock=4,
        another_turn=9,
        turn_upward=-11,
        move=-8,
        nodes=128,
    ),
}

ODDS = {
    "klondike/draw1": Odds(shift=0.32, slope=1.0, unseen=-0.25, effort=3),
    "klondike/draw3": Odds(shift=0.33, slope=1.04, unseen=0.5, effort=3),
    "klondike/draw1/passes1": Odds(shift=0.21, slope=0.99, unseen=-0.16, effort=3),
    "klondike/draw3/passes3": Odds(shift=0.28, slope=0.85, unseen=0.03, effort=3),
}
