"""A game's rules as frozen data. The engine reads these fields and never a game's name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from kabal.engine.cards import ACE, KING, SUITS, Card
from kabal.engine.notation import CELL, COLUMN, FOUNDATION, STOCK, WASTE
from kabal.engine.piles import ACE_TO_KING, ANY_RANK, EMPTY, NO_RANKS, Build, PileRules
from kabal.engine.shuffle import shuffled


@dataclass(frozen=True, slots=True)
class Points:
    """What each event adds to the score."""

    start: int = 0
    any_move: int = 0
    waste_to_column: int = 0
    to_foundation: int = 0
    from_foundation: int = 0
    card_turned: int = 0
    run_finished: int = 0
    draw: int = 0
    in_a_row: int = 0
    """For the first card played since a draw. The second gives twice as much, and so on."""
    groups: tuple[tuple[str, ...], ...] = ()
    """The piles of each row or peak."""
    group_cleared: tuple[int, ...] = ()
    """For the first of the `groups` to be emptied, for the second, and so on."""


CARD_POINTS = Points(waste_to_column=5, to_foundation=10, from_foundation=-15, card_turned=5)


@dataclass(frozen=True)
class Rules:
    """One variant: a game with its options chosen."""

    game: str
    piles: tuple[PileRules, ...]
    settings: tuple[tuple[str, int], ...] = ()
    """The options that tell it from the game's other variants."""
    eases: str = ""
    """The key of a stricter variant, whose every win is a win here too."""
    suits: str = SUITS
    """One letter for each ace-to-king set in the pack."""
    top_rank: int = KING
    """Lower than a king only in the miniature games that tests search exhaustively."""
    run: Build = Build.OTHER_COLOUR
    """How cards must be joined to move together."""
    runs_need_room: bool = False
    """A run is shorthand for single moves, so empty cells and columns limit its length."""
    draw: int = 1
    """Cards turned to the waste by one click; 0 deals a card to every column instead."""
    passes: int | None = None
    """How many times the stock may be gone through, if there is a limit."""
    turning_over_draws: bool = True
    deals_onto_gaps: bool = False
    """A row may be dealt while a column is empty."""
    whole_runs_leave: bool = False
    """Foundations take finished runs, by themselves, instead of single cards."""
    stock_may_remain: bool = False
    """Clearing the rest of the table wins, whatever the stock and the waste hold."""
    points: Points = CARD_POINTS
    shuffle: Callable[[Sequence[Card], int], list[Card]] = shuffled
    """Puts the pack in the order of a deal number."""

    def __hash__(self) -> int:
        return hash((self.game, self.settings))

    @cached_property
    def key(self) -> str:
        """The variant's one name, such as ``klondike/draw3``."""
        return self.game + "".join(f"/{option}{value}" for option, value in self.settings)

    @property
    def strict_key(self) -> str:
        """The key under which its deals, pars and weights are kept."""
        return self.eases or self.key

    @cached_property
    def pile(self) -> dict[str, PileRules]:
        """The piles by name."""
        return {pile.name: pile for pile in self.piles}

    @cached_property
    def sources(self) -> list[PileRules]:
        """The piles that cards can leave, in the order in which their moves are listed."""
        order = STOCK + WASTE + COLUMN + CELL + FOUNDATION
        liftable = (pile for pile in self.piles if pile.lifts != "nothing")
        return sorted(liftable, key=lambda pile: order.index(pile.name[0]))

    @cached_property
    def targets(self) -> list[PileRules]:
        """The piles that cards can be put on."""
        return [pile for pile in self.piles if pile.takes.ranks != NO_RANKS]

    @cached_property
    def covered(self) -> list[PileRules]:
        """The piles that lie under others."""
        return [pile for pile in self.piles if pile.covered_by]

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """The names of the free cells."""
        return tuple(pile.name for pile in self.row(CELL))

    @cached_property
    def pairs_to(self) -> str:
        """The pile that pairs go to. Empty unless cards leave in pairs."""
        return max(pile.takes.pairs_to for pile in self.piles)

    def row(self, letter: str) -> list[PileRules]:
        """List the columns, the foundations or the cells."""
        return [pile for pile in self.piles if pile.name[0] == letter]

    def title_values(self, pile: PileRules) -> dict[str, object]:
        """Return what a pile's title is filled in with."""
        zone, x, y = pile.place
        places = [other.place for other in self.piles if other.place.zone == zone]
        row = len({other.y for other in places if other.y <= y})
        place = sum(other.y == y and other.x <= x for other in places)
        return {"number": pile.name[1:], "row": row, "place": place}

    def pack(self) -> list[Card]:
        """Return the unshuffled cards: ace to king for each letter of `suits`."""
        return [Card(rank, suit) for suit in self.suits for rank in range(ACE, self.top_rank + 1)]

    @property
    def suit_count(self) -> int:
        """How many different suits the pack has."""
        return len(set(self.suits))

    @cached_property
    def has_waste(self) -> bool:
        """Whether the stock is turned to a waste pile."""
        return WASTE in self.pile

    @property
    def redeal(self) -> bool:
        """Whether the stock comes round again and again."""
        return self.passes is None

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """How many cards each column is dealt."""
        return tuple(pile.dealt for pile in self.row(COLUMN))

    @cached_property
    def dealt_face_down(self) -> bool:
        """Whether the deal hides any card outside the stock."""
        return any(pile.dealt_face_down for pile in self.piles)

    @cached_property
    def build(self) -> Build:
        """How the columns are built."""
        return self.row(COLUMN)[0].takes.suits

    @cached_property
    def only_king_in_gap(self) -> bool:
        """Whether an empty column takes nothing else."""
        return self.row(COLUMN)[0].takes.ranks[EMPTY] == (self.top_rank,)

    @cached_property
    def builds_down(self) -> bool:
        """Whether like columns are built downwards, and foundations take the whole pack.

        There may be a stock, a waste and free cells too, and nothing else.
        """
        gap = (self.top_rank,) if self.only_king_in_gap else ANY_RANK
        down = (gap, (), *((rank,) for rank in ANY_RANK[:-1]))
        idle = "nothing", NO_RANKS, Build.ANY_SUIT
        up = "top" if self.takes_back else "nothing", ACE_TO_KING.ranks, ACE_TO_KING.suits
        usual = {
            STOCK: idle,
            WASTE: ("top", NO_RANKS, Build.ANY_SUIT),
            FOUNDATION: idle if self.whole_runs_leave else up,
            COLUMN: ("run", down, self.build),
            CELL: ("top", (ANY_RANK, *NO_RANKS[1:]), Build.ANY_SUIT),
        }
        return (
            all(usual.get(p.name[0]) == (p.lifts, p.takes.ranks, p.takes.suits) for p in self.piles)
            and not any(p.takes.pairs_to or p.takes.refusal_of_runs for p in self.row(COLUMN))
            and not any(pile.takes.pairs_to for pile in self.row(FOUNDATION))
            and len(self.row(FOUNDATION)) == len(self.suits)
            and (self.runs_need_room or not self.cells)
            and not (self.covered or self.stock_may_remain)
        )

    @property
    def builds_up(self) -> bool:
        """Whether the player builds foundations card by card."""
        return self.builds_down and not self.whole_runs_leave

    @cached_property
    def takes_back(self) -> bool:
        """Whether a card may come back from a foundation."""
        return all(pile.lifts != "nothing" for pile in self.row(FOUNDATION))

    @cached_property
    def is_summed_up(self) -> bool:
        """Whether the fields and properties above say all, so a search need not read the piles."""
        return (
            self.builds_down
            and (self.takes_back or self.whole_runs_leave)
            and not self.cells
            and self.turning_over_draws
        )
