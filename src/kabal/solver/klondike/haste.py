"""A hasty player for limited passes, who plays a sampled world out in a few microseconds.

It plays from the waste or turns a card whenever it can, and draws when it cannot. It never peeks.
"""

from ctypes import Array, Structure, c_double, c_int64

from kabal.solver.jit import count_bits, entry, kernel, lowest_bit, scramble, wide
from kabal.solver.klondike.cardsets import next_up, predecessors, safe_ranks, with_higher
from kabal.solver.klondike.moves import open_pairs, wanted_as_place, with_a_place
from kabal.solver.klondike.state import (
    COLUMNS,
    STOCK_SIZE,
    Layout,
    Table,
    read,
    size_in_place,
    stock_places,
    turnovers,
    waste_size,
)

# Most worlds are lost, so a near miss counts too. So does each card sent up, as it does in Vegas.
_WORTH_OF_A_NEAR_MISS = 0.1
_WORTH_OF_A_CARD_UP = 0.0005


class World(Structure):
    """One way in which the unseen cards may lie. The first three fields are by card."""

    _fields_ = (
        # What lies where the layout has this card.
        ("instead", c_int64 * 52),
        # The set of the card that this one was dealt on.
        ("beneath", c_int64 * 52),
        ("row", c_int64 * 52),
        ("bottoms", c_int64),
        ("unseen", c_int64 * 52),
        # As sets: the waste from the first place up, and the stock at the end.
        ("stock", c_int64 * STOCK_SIZE),
    )


class Trial(Structure):
    """A position, and its sums over the worlds played."""

    _fields_ = (
        ("key", c_int64),
        ("wins", c_int64),
        ("score", c_double),
        # The squares of its lead over the first trial.
        ("spread", c_double),
    )


@entry
def play_hastily(
    layout: Layout, world: World, trials: Array[Trial], unseen: int, worlds: int, seed: int
) -> None:
    """Shuffle the unseen cards so many times, and play each trial out in each of those worlds."""
    count, chance = 0, scramble(seed)
    for card in range(52):
        world.instead[card] = world.unseen[count] = card
        count += unseen >> card & 1
    for _ in range(worlds):
        for place in range(1, count):
            chance = scramble(chance + place)
            one, other = world.unseen[place], world.unseen[chance * (place + 1) >> 48]
            world.instead[one], world.instead[other] = world.instead[other], world.instead[one]
        _lay_columns(layout, world)
        first = 0.0
        for index in range(len(trials)):
            trial = trials[index]
            end = _play_out(layout, world, trial.key)
            stuck = count_bits(layout.pack & ~(end.up | end.loose | end.locked))
            near_miss = _WORTH_OF_A_NEAR_MISS / (1 + 0.1 * stuck * stuck)
            score = near_miss + _WORTH_OF_A_CARD_UP * count_bits(end.up) if stuck else 1.0
            first = first if index else score
            trial.wins += stuck == 0
            trial.score += score
            trial.spread += (score - first) * (score - first)


@kernel
def _lay_columns(layout: Layout, world: World) -> None:
    world.bottoms = 0
    for column in range(COLUMNS):
        beneath = 0
        for row in range(1, size_in_place(layout, layout.start, column) + 1):
            card = world.instead[lowest_bit(layout.last[column][row])]
            world.beneath[card], world.row[card] = beneath, row
            world.bottoms |= 0 if beneath else 1 << card
            beneath = 1 << card


@kernel
def _take_up(layout: Layout, world: World, key: int) -> Table:
    """Fill in the world's stock at a key, and return its table, which leaves the stock out."""
    places = stock_places(key)
    for index in range(count_bits(places)):
        world.stock[index] = 1 << world.instead[layout.stock[lowest_bit(places)]]
        places &= places - 1
    in_layout, loose, up, _, gaps = read(layout, key)
    locked = 0
    while in_layout:
        locked |= 1 << world.instead[lowest_bit(in_layout)]
        in_layout &= in_layout - 1
    return Table(locked, loose, up, 0, gaps)


@kernel
def _play_out(layout: Layout, world: World, key: int) -> Table:
    """Return the table at the end of the last pass, with all sent up that can go."""
    table, stock = _take_up(layout, world, key), world.stock
    size, passes = count_bits(stock_places(key)), layout.passes - turnovers(key)
    waste = drawn = waste_size(key)
    while True:
        top = stock[waste - 1] if waste else wide(0)
        rising = _rising(layout, table, top)
        card, ready = rising & safe_ranks(table.up), table
        if not card:
            ready, card = _make_way(layout, world, table, top)
            rising = _rising(layout, ready, top)
            # A dealt card can wait, and in the last pass the waste's top card cannot.
            if card & ~top:
                card = top if card & top and passes == 1 else _deepest(world, card & ~top)
        if card:
            card &= -card
            table = _moved(layout, world, ready, card, card & rising)
            waste -= card == top
            continue
        if drawn == size:
            passes -= 1
            if not (passes and waste):
                return ready
            size, waste, drawn = waste, 0, 0
        for _ in range(min(layout.draw, size - drawn)):
            stock[waste] = stock[drawn]
            waste, drawn = waste + 1, drawn + 1


@kernel
def _make_way(layout: Layout, world: World, table: Table, top: int) -> tuple[Table, int]:
    """Make small moves until the waste's top card, or one that hides another, can move.

    Return the table then, and those of them that can.
    """
    waiting, taken_down = top | table.locked & ~world.bottoms, wide(0)
    while True:
        rising, fitting = _rising(layout, table, top), with_a_place(layout, table)
        if waiting & (rising | fitting):
            return table, waiting & (rising | fitting)
        in_the_way = table.locked & world.bottoms & ~layout.kings if waiting & layout.kings else 0
        cards, upward = in_the_way & fitting, wide(0)
        if not cards:
            cards = upward = rising & ~taken_down
        falling = table.up & ~predecessors(table.up) & fitting
        if falling and not cards:
            wanted = wanted_as_place(layout, table, waiting | in_the_way, table.up)
            cards = falling & with_higher(wanted) & ~safe_ranks(table.up)
            taken_down |= cards & -cards
        if not cards:
            return table, 0
        table = _moved(layout, world, table, cards & -cards, upward & -upward)


@kernel
def _rising(layout: Layout, table: Table, top: int) -> int:
    """Return the cards that can go up."""
    uncovered = (table.locked | table.loose) & open_pairs(layout, table)
    cards: int = (uncovered | top) & next_up(table.up)
    return cards


@kernel
def _deepest(world: World, cards: int) -> int:
    best = lowest_bit(cards)
    while cards:
        if world.row[lowest_bit(cards)] > world.row[best]:
            best = lowest_bit(cards)
        cards &= cards - 1
    return 1 << best


@kernel
def _moved(layout: Layout, world: World, table: Table, card: int, upward: int) -> Table:
    """Move a card: up if `upward` holds it too, and else to a column."""
    locked = table.locked
    if card & locked:
        locked ^= card | world.beneath[lowest_bit(card)]
    loose, up = (table.loose | card) ^ upward, table.up & ~card | upward
    gaps = layout.column_count - count_bits(locked | loose & layout.kings)
    return Table(locked, loose, up, 0, gaps)
