"""Each game as frozen data. The engine reads these fields and never a game's name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from kabal.engine.cards import ACE, KING, SUITS, Card
from kabal.engine.errors import N_, DealError, quoted


class Build(Enum):
    """Which suits may lie on a card that is one rank higher."""

    OTHER_COLOUR = "other colour"
    SAME_SUIT = "same suit"
    ANY_SUIT = "any suit"

    def allows(self, card: Card, base: Card) -> bool:
        """Whether `card` may lie directly on `base`."""
        if card.rank + 1 != base.rank:
            return False
        if self is Build.OTHER_COLOUR:
            return card.is_red != base.is_red
        return self is Build.ANY_SUIT or card.suit == base.suit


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


CARD_POINTS = Points(waste_to_column=5, to_foundation=10, from_foundation=-15, card_turned=5)


@dataclass(frozen=True, slots=True)
class Rules:
    """One game with its options chosen. The defaults are Klondike's."""

    game: str
    columns: tuple[int, ...]
    """How many cards each column is dealt."""
    suits: str = SUITS
    """One letter for each ace-to-king set in the pack, and so for each foundation."""
    top_rank: int = KING
    """Lower than a king only in the miniature games that tests search exhaustively."""
    dealt_face_down: bool = True
    build: Build = Build.OTHER_COLOUR
    run: Build = Build.OTHER_COLOUR
    """How cards must be joined to move together."""
    runs_need_room: bool = False
    """A run is shorthand for single moves, so empty columns limit its length."""
    only_king_in_gap: bool = True
    draw: int = 1
    """Cards turned to the waste by one click; 0 deals a card to every column instead."""
    redeal: bool = True
    whole_runs_leave: bool = False
    """Foundations take finished runs, by themselves, instead of single cards."""
    points: Points = CARD_POINTS

    @property
    def suit_count(self) -> int:
        """How many different suits the pack has."""
        return len(set(self.suits))

    @property
    def has_waste(self) -> bool:
        """Whether the stock is turned to a waste pile."""
        return self.draw > 0

    def pack(self) -> list[Card]:
        """Return the unshuffled cards: ace to king for each letter of `suits`."""
        return [Card(rank, suit) for suit in self.suits for rank in range(ACE, self.top_rank + 1)]


_KLONDIKE = Rules("klondike", columns=(1, 2, 3, 4, 5, 6, 7))
_DOUBLE_KLONDIKE = Rules("double-klondike", columns=(1, 2, 3, 4, 5, 6, 7, 8, 9), suits=SUITS * 2)
_SPIDER = Rules(
    "spider",
    columns=(6,) * 4 + (5,) * 6,
    build=Build.ANY_SUIT,
    run=Build.SAME_SUIT,
    only_king_in_gap=False,
    draw=0,
    redeal=False,
    whole_runs_leave=True,
    points=Points(start=500, any_move=-1, run_finished=100),
)
_FORTY_THIEVES = Rules(
    "forty-thieves",
    columns=(4,) * 10,
    suits=SUITS * 2,
    dealt_face_down=False,
    build=Build.SAME_SUIT,
    run=Build.SAME_SUIT,
    runs_need_room=True,
    only_king_in_gap=False,
    redeal=False,
)

# The first variant of each game is its default.
VARIANTS: dict[str, tuple[Rules, ...]] = {
    "klondike": tuple(replace(_KLONDIKE, draw=draw) for draw in (1, 3)),
    "double-klondike": tuple(replace(_DOUBLE_KLONDIKE, draw=draw) for draw in (1, 3)),
    "spider": tuple(replace(_SPIDER, suits=suits) for suits in ("S" * 8, "SH" * 4, SUITS * 2)),
    "forty-thieves": (_FORTY_THIEVES,),
}
GAMES = tuple(VARIANTS)


def all_rules() -> Iterator[Rules]:
    """Yield every game with every option."""
    for variants in VARIANTS.values():
        yield from variants


def rules_for(game: str, draw: int | None = None, suits: int | None = None) -> Rules:
    """Look up a game's rules. An option that is left out takes its default."""
    variants = VARIANTS.get("-".join(game.lower().replace("_", " ").split()))
    if variants is None:
        raise DealError(
            N_("There is no game called “{game}”. Choose from: {games}."),
            game=quoted(game),
            games=", ".join(GAMES),
        )
    for option, wanted in (("draw", draw), ("suits", suits)):
        if wanted is not None:
            variants = _having(variants, option, wanted)
    return variants[0]


def settings_of(rules: Rules) -> dict[str, int]:
    """Return the options that tell these rules from the game's other variants."""
    return {
        option: _setting(rules, option)
        for option in ("draw", "suits")
        if len({_setting(variant, option) for variant in VARIANTS[rules.game]}) > 1
    }


def _setting(rules: Rules, option: str) -> int:
    return rules.draw if option == "draw" else rules.suit_count


def _having(variants: tuple[Rules, ...], option: str, wanted: int) -> tuple[Rules, ...]:
    matching = tuple(rules for rules in variants if _setting(rules, option) == wanted)
    if matching:
        return matching
    game = variants[0].game
    if option not in settings_of(variants[0]):
        raise DealError(N_("{game} has no “{option}” option."), game=game, option=option)
    raise DealError(
        N_("In {game}, “{option}” must be one of {choices}, not {wanted}."),
        game=game,
        option=option,
        choices=", ".join(str(_setting(rules, option)) for rules in variants),
        wanted=wanted,
    )
