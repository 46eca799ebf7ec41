"""What stays fixed while a position is searched, and the one number that holds the rest.

A state has a bit for each place that holds a card. Above those, a game of pairs has a bit for each
card left of the stock and the waste, and a game of chains has the rank on the waste. Highest is the
time: the passes gone and the cursor, which is the number of the stock's next card.
"""

from collections.abc import Iterator
from ctypes import Structure, c_int64

from kabal.engine.cards import KING, Card
from kabal.engine.notation import COLUMN, WASTE, pile_index
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.solver.back_end import zeroed
from kabal.solver.jit import kernel, lowest_bit

MOST_PLACES = 28
MOST_STOCK = 24
MOST_PASSES = 8
MOST_SUITS = 4
MOST_MOVES = 192
"""Each of six sums has four cards on either side, and each pair may be reached in two ways."""

PLACES = (1 << MOST_PLACES) - 1
TIME = MOST_PLACES + MOST_STOCK
CARDS = (1 << TIME) - 1
PASS = 32
"""The time that a pass takes."""


class Layout(Structure):
    """The rules and the cards. A card is numbered by its place, or else by its turn after those."""

    _fields_ = (
        ("in_pairs", c_int64),
        ("top_rank", c_int64),
        ("passes", c_int64),
        ("stock_size", c_int64),
        # In the first pass, the cards before this cursor lie in the waste for good.
        ("first_cursor", c_int64),
        ("rank", c_int64 * TIME),
        ("of_rank", c_int64 * (KING + 1)),
        # In chains, the ranks that go on each rank, and the cards of those ranks.
        ("follows", c_int64 * (KING + 1)),
        ("playable_on", c_int64 * (KING + 1)),
        # For each place, those that lie on it and those that it lies on: directly, and in all.
        ("cover", c_int64 * MOST_PLACES),
        ("burden", c_int64 * MOST_PLACES),
        ("beneath", c_int64 * MOST_PLACES),
        ("buried", c_int64 * MOST_PLACES),
        ("start", c_int64),
    )


def stock_of(position: Position) -> list[Card]:
    """List the cards that are numbered after the places.

    In pairs, kings are left out. One can be removed whenever it shows, so it is never in the way.
    """
    if not position.rules.pairs_to:
        return [*reversed(position.stock)]
    cards = position.waste + position.stock[::-1]
    return [card for card in cards if card.rank != position.rules.top_rank]


def layout_of(position: Position) -> Layout:
    """Read a position. Its state is the layout's `start`, in what counts as the first pass."""
    rules, stock, layout = position.rules, stock_of(position), zeroed(Layout)
    layout.in_pairs, layout.top_rank = bool(rules.pairs_to), rules.top_rank
    layout.passes, layout.stock_size = (rules.passes or 1) - position.turnovers, len(stock)
    cards = {place: pile[0] for place, pile in enumerate(position.columns) if pile}
    layout.start = sum(1 << place for place in cards)
    for number, card in (*cards.items(), *enumerate(stock, MOST_PLACES)):
        layout.rank[number] = card.rank
    _read_covers(rules, layout)
    if layout.in_pairs:
        layout.first_cursor = sum(card.rank != rules.top_rank for card in position.waste)
        layout.start |= (1 << len(stock)) - 1 << MOST_PLACES | layout.first_cursor << TIME
    else:
        taken = rules.pile[WASTE].takes.ranks
        layout.follows[:] = [sum(1 << rank for rank in ranks) for ranks in taken]
        layout.start |= sum(card.rank for card in position.waste[-1:]) << MOST_PLACES
    index_cards(layout)
    return layout


def _read_covers(rules: Rules, layout: Layout) -> None:
    for place, pile in reversed([*enumerate(rules.row(COLUMN))]):
        for other in map(pile_index, pile.covered_by):
            layout.cover[place] |= 1 << other
            layout.burden[place] |= 1 << other | layout.burden[other]
            layout.beneath[other] |= 1 << place
    for place, burden in enumerate(layout.burden):
        for other in members(burden):
            layout.buried[other] |= 1 << place


def members(cards: int) -> Iterator[int]:
    """Yield the numbers of a set's cards, in order."""
    while cards:
        yield lowest_bit(cards)
        cards &= cards - 1


@kernel
def rank_on_waste(state: int) -> int:
    """In chains, return the rank of the waste's top card, or 0 if it has none."""
    return state >> MOST_PLACES & 15


@kernel
def free_among(layout: Layout, places: int, state: int) -> int:
    """Return those of some places whose card is there, with nothing on it."""
    free, places = 0, places & state & PLACES
    while places:
        place = lowest_bit(places)
        places &= places - 1
        free |= (layout.cover[place] & state == 0) << place
    return free


@kernel
def index_cards(layout: Layout) -> None:
    """Work out which cards have each rank, and which go on it."""
    of_rank = layout.of_rank
    for rank in range(KING + 1):
        of_rank[rank] = 0
    for card in range(TIME):
        of_rank[layout.rank[card]] |= 1 << card
    for rank in range(KING + 1):
        cards, ranks = 0, layout.follows[rank]
        while ranks:
            cards |= of_rank[lowest_bit(ranks)]
            ranks &= ranks - 1
        layout.playable_on[rank] = cards
