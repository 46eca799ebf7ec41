"""Describes a board to the network: some features for each pile, and some for the whole table.

A feature is a row of the network's weights, and an amount. A run's head is its first card and its
tail its last. A card's parents are the cards that take it, and its children those that it takes.
"""

from ctypes import Structure, c_double, c_int64
from itertools import accumulate

from kabal.engine.cards import KING
from kabal.solver.general.board import MOST_CARDS, STOCK, Board, top_of
from kabal.solver.general.game import CODES, NO_CARD, Game
from kabal.solver.general.hint_costs import UNSEEN
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide

STAGES = 8
_SUIT = 0x11111111111111
_MOST_FEATURES = 16 * MOST_CARDS
_LOOSE, _FALLING = 2, 3
"""A head lies on nothing, on an unseen card, on a parent, on a higher card or on no higher one."""

# The first row of each kind of feature. The waste has rows of its own, after the columns'.
(_HEAD, _DEPTH, _LENGTH, _TAIL, _PARENTS, _CHILDREN, _ABOVE, _HIDDEN, _WAIT, _WAIT_DEEP, _TWIN,
 _PILE_ROWS) = accumulate((0, 65, 25, 13, 26, 9, 9, 5, 13, 24, 30, 52))  # fmt: skip
(_MATCHES, _CHOICE, _LUCK, _SUIT_NEAR, _GAPS, _TURNED, _RUNS_GONE, _FOUNDATION, _STAGE,
 FEATURE_ROWS) = accumulate((2 * _PILE_ROWS, 16, 8, 2, 7, 5, 4, 1, 14, STAGES))  # fmt: skip


class Features(Structure):
    """What stays the same through a search, and the features of the latest board."""

    _fields_ = (
        ("stock", c_int64),
        ("stage", c_int64),
        ("all_unseen", c_int64),
        # By card: its unseen copies, parents and children; the latter also for those that join it.
        ("unseen", c_int64 * CODES),
        ("kin", c_int64 * 4 * CODES),
        # Sets of cards. The heads that need a parent under no, one or more misfits, and the loose
        # heads near the top; likewise the cards that tails take, and those that would join one.
        ("heads", c_int64 * 4),
        ("wanted", c_int64 * 4),
        ("under_no_misfit", c_int64),
        # Whether the board has no gap and no turned card, so that only a draw is left.
        ("must_draw", c_int64),
        # Where each pile's features end. The table's come last.
        ("piles", c_int64),
        ("ends", c_int64 * (STOCK + 1)),
        ("count", c_int64),
        ("rows", c_int64 * _MOST_FEATURES),
        ("amounts", c_double * _MOST_FEATURES),
    )


@kernel
def count_unseen(game: Game, board: Board, features: Features) -> None:
    """Note which cards are unseen, but not where they lie."""
    unseen, kin = features.unseen, features.kin
    for card in range(CODES):
        unseen[card] = kin[card][0] = kin[card][1] = kin[card][2] = kin[card][3] = 0
    features.stock = features.all_unseen = stock = board.size[STOCK] - board.waste
    features.stage = min(max(stock - 1, 0) // 8 if game.draw else stock // 10, STAGES - 1)
    for place in range(board.waste, board.size[STOCK]):
        unseen[board.cards[STOCK][place]] += 1
    for column in range(game.columns):
        features.all_unseen += board.hidden[column]
        for place in range(board.hidden[column]):
            unseen[board.cards[column][place]] += 1
    for parent in range(4, CODES):
        children = game.takes[parent]
        while children:
            child, children = lowest_bit(children), children & children - 1
            joins = game.joins[parent] >> child & 1
            kin[child][0] += unseen[parent]
            kin[child][1] += unseen[parent] * joins
            kin[parent][2] += unseen[child]
            kin[parent][3] += unseen[child] * joins


@kernel
def describe(game: Game, board: Board, features: Features) -> None:
    """List a board's features."""
    features.count = features.under_no_misfit = 0
    for level in range(4):
        features.heads[level] = features.wanted[level] = 0
    features.piles = game.columns + (game.draw > 0)
    for index in range(features.piles):
        _describe_pile(game, board, index if index < game.columns else STOCK, features)
        features.ends[index] = features.count
    _describe_table(game, board, features)


@kernel
def _note(features: Features, row: int, amount: float) -> None:
    """Add a feature, unless its amount is 0."""
    features.rows[features.count], features.amounts[features.count] = row, amount
    features.count += amount != 0


@kernel
def _note_if(features: Features, row: int, is_so: bool) -> None:
    _note(features, row, 1.0 if is_so else 0.0)


@kernel
def _describe_pile(game: Game, board: Board, pile: int, features: Features) -> None:
    """Go through the runs from the top. On the waste each card is a run, and none fits."""
    cards, is_waste, place = board.cards[pile], pile == STOCK, board.size[pile] - 1
    first_row, is_turned = _PILE_ROWS * is_waste, top_of(board, pile) == UNSEEN
    unseen = board.hidden[pile] + is_turned
    _note_if(features, first_row + _HIDDEN + min(unseen, 5) + 6 * is_turned, place >= 0)
    # A run is covered by nothing (0), by a child (1) or by a misfit (2).
    above = runs = misfits = cover = wide(0)
    while place >= unseen:
        tail = head = wide(cards[place])
        run = 1 << tail
        while not is_waste and place > unseen and game.joins[cards[place - 1]] >> head & 1:
            place, head = place - 1, wide(cards[place - 1])
            run |= 1 << head
        link = _link(game, head, wide(cards[place - 1] if place > unseen else unseen > 0), is_waste)
        depth = min(runs, 2) + (runs > 3) + (runs > 7) if is_waste else min(runs, 4)
        _note(features, first_row + _HEAD + KING * link + head // 4 - 1, 1.0)
        _note(features, first_row + _DEPTH + 5 * link + depth, 1.0)
        _note_if(features, first_row + _LENGTH + count_bits(run) - 1, head != tail)
        is_open = cover != 1 and not is_waste
        _note_if(features, _TAIL + KING * (cover > 0) + tail // 4 - 1, is_open)
        if head // 4 < KING:
            need = 0 if link == _LOOSE else 1 if misfits else 2
            _note_kin(features, first_row + _PARENTS + 3 * need, head, wide(0))
        if tail // 4 > 1:
            _note_kin(features, first_row + _CHILDREN + 3 * cover, tail, wide(2))
        blockers = count_bits(above >> tail + 4 & _SUIT)
        _note_if(features, first_row + _ABOVE + min(blockers, 3) - 1, blockers > 0)
        _note_if(features, first_row + _ABOVE + 3, above >> (head | 3) > 1)
        _note_if(features, first_row + _ABOVE + 4, above & run != 0)
        if game.foundations:
            _note_wait(game, board, features, first_row, tail, depth, above)
        is_loose, level = link == _LOOSE and not is_waste, min(misfits, 2)
        features.heads[level] |= (not is_loose) << head
        features.heads[3] |= (runs < 8 if is_waste else is_loose and misfits < 2) << head
        features.wanted[level] |= game.takes[tail] * is_open
        features.wanted[3] |= game.joins[tail] * (misfits < 2 and not is_waste)
        features.under_no_misfit |= run * (misfits == 0)
        above, cover = above | run, 2 - is_loose
        place, runs, misfits = place - 1, runs + 1, misfits + cover - 1


@kernel
def _link(game: Game, head: int, under: int, is_waste: bool) -> int:
    """Say what a head lies on. On the waste, where none is unseen, a child takes that number."""
    if under <= UNSEEN:
        return under
    if is_waste and game.takes[head] >> under & 1:
        return UNSEEN
    return _LOOSE if game.takes[under] >> head & 1 else _FALLING + (under // 4 <= head // 4)


@kernel
def _note_kin(features: Features, row: int, card: int, kind: int) -> None:
    """Note how many of a card's parents, or of its children, are still to come."""
    fitting, joining = features.kin[card][kind], features.kin[card][kind + 1]
    _note(features, row, fitting / 4)
    _note(features, row + 1, joining / 2)
    _note_if(features, row + 2, fitting == 0)


@kernel
def _note_wait(
    game: Game, board: Board, features: Features, first_row: int, card: int, depth: int, above: int
) -> None:
    """Note how far a card is from going up, and if its twin is up, unseen, above it or not."""
    highest, lowest = wide(0), wide(card)
    for foundation in range(game.foundations):
        top = wide(board.tops[foundation])
        if top & 3 == card & 3:
            highest, lowest = max(highest, top), min(lowest, top)
    twin = 0 if highest >= card else 1 if features.unseen[card] else 3 - (above >> card & 1)
    ranks = (card - (highest if twin & 1 else lowest)) // 4
    wait = min(ranks - 1, 3) + (ranks > 5) + (ranks > 8)
    _note(features, first_row + _WAIT + 6 * twin + wait, 1.0)
    _note(features, first_row + _WAIT_DEEP + 6 * depth + wait, 1.0)
    _note(features, first_row + _TWIN + KING * twin + card // 4 - 1, 1.0)


@kernel
def _describe_table(game: Game, board: Board, features: Features) -> None:
    heads, wanted = features.heads, features.wanted
    for foundation in range(game.foundations):
        wanted[0] |= 16 << board.tops[foundation]
        _note(features, _FOUNDATION + board.tops[foundation] // 4, 1.0)
    for pair in range(16):
        _note(features, _MATCHES + pair, count_bits(heads[pair >> 2] & wanted[pair & 3]) / 2)
    for level in range(4):
        _note(features, _CHOICE + level, count_bits(heads[level]) / 8)
        _note(features, _CHOICE + 4 + level, count_bits(wanted[level]) / 8)
    gaps = turned = lucky = wide(0)
    gone = MOST_CARDS - features.stock
    for column in range(game.columns):
        gaps += top_of(board, column) == NO_CARD
        turned += top_of(board, column) == UNSEEN
        gone -= board.size[column]
    cards = wanted[0]
    while cards:
        lucky, cards = lucky + features.unseen[lowest_bit(cards)], cards & cards - 1
    _note(features, _LUCK + (turned > 0), 16 * lucky // max(features.all_unseen, 1) / 8)
    if game.leaving_run:
        near = wide(0)
        for suit in range(4):
            near = max(near, count_bits(features.under_no_misfit >> suit & _SUIT))
        _note(features, _SUIT_NEAR + max(near - 7, 0), 1.0)
        _note(features, wide(_RUNS_GONE), float(gone // KING))
    _note(features, _GAPS + min(gaps, 4), 1.0)
    _note(features, _TURNED + min(turned, 3), 1.0)
    _note(features, _STAGE + features.stage, 1.0)
    features.must_draw = gaps == 0 and turned == 0 and features.stock > 0
