"""The games, one folder each, and how one of them is chosen by name."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib import import_module

from kabal.engine.cards import Card, parse_cards
from kabal.engine.deals import LONGEST_DEAL_TEXT, Deal, parse_deal_number
from kabal.engine.errors import N_, DealError, quoted
from kabal.engine.rules import Rules
from kabal.games.kinds import GameKind

GAMES = (
    "klondike",
    "double-klondike",
    "spider",
    "forty-thieves",
    "freecell",
    "pyramid",
    "tripeaks",
)


def package_of(game: str) -> str:
    """Name a game's folder, for importing."""
    return f"{__name__}.{game.replace('-', '_')}"


KINDS: dict[str, GameKind] = {game: import_module(package_of(game)).GAME for game in GAMES}
VARIANTS = {game: kind.variants for game, kind in KINDS.items()}
OPTION_NAMES = tuple({option.name: None for kind in KINDS.values() for option in kind.options})


def all_rules() -> Iterator[Rules]:
    """Yield every variant of every game."""
    for variants in VARIANTS.values():
        yield from variants


def strict_rules() -> Iterator[Rules]:
    """Yield the variants that have deals and weights of their own, as they ease no other."""
    return (rules for rules in all_rules() if not rules.eases)


def _letters(name: str) -> str:
    """People write "TriPeaks", "Tri Peaks" and "tri-peaks"."""
    return re.sub(r"[-_\s]", "", name.lower())


_BY_KEY = {rules.key: rules for rules in all_rules()}
_BY_LETTERS = {_letters(game): game for game in GAMES}


def variant(key: str) -> Rules:
    """Look up rules by their key."""
    if key not in _BY_KEY:
        raise _no_such_game(key)
    return _BY_KEY[key]


def rules_for(game: str, **settings: int | None) -> Rules:
    """Look up a game's rules. An option that is left out takes its default."""
    return _fitting(game, settings)[0]


def settings_of(rules: Rules) -> dict[str, int]:
    """Return the options that tell these rules from the game's other variants."""
    return dict(rules.settings)


def parse_deal(text: str, game: str, **settings: int | None) -> Deal:
    """Read a deal number, or a line with every card."""
    if len(text) > LONGEST_DEAL_TEXT:
        raise DealError(N_("A deal can be at most {limit} characters."), limit=LONGEST_DEAL_TEXT)
    if re.fullmatch(r"[-#\d\s,._']+", text):
        return Deal.numbered(rules_for(game, **settings), parse_deal_number(text))
    return deal_of_cards(parse_cards(text), game, **settings)


def deal_of_cards(cards: tuple[Card, ...], game: str, **settings: int | None) -> Deal:
    """Make a deal of these cards."""
    return Deal.of_cards(rules_for_cards(cards, game, **settings), cards)


def rules_for_cards(cards: tuple[Card, ...], game: str, **settings: int | None) -> Rules:
    """Look up a game's rules. Where the variants have different packs, the cards tell."""
    given = Counter(cards)
    return max(_fitting(game, settings), key=lambda each: (given & Counter(each.pack())).total())


def variants_with(game: str, settings: dict[str, int]) -> tuple[Rules, ...]:
    """Return those of a game's variants that have these settings, or say why none has."""
    fitting = variants = VARIANTS[game]
    for option, wanted in settings.items():
        having = _having(variants, option, wanted)
        fitting = tuple(rules for rules in fitting if rules in having)
        if not fitting:
            raise _no_such_pair(having[0], option, settings)
    return fitting


def _fitting(name: str, settings: dict[str, int | None]) -> tuple[Rules, ...]:
    if (game := _BY_LETTERS.get(_letters(name))) is None:
        raise _no_such_game(name)
    given = {option: value for option, value in settings.items() if value is not None}
    # A switch does not overrule the defaults: three passes do not bring draw three unasked.
    defaults = settings_of(VARIANTS[game][0]) if given.keys() & KINDS[game].switches else {}
    defaults.pop("suits", None)  # A deal's cards may tell these.
    return variants_with(game, defaults | given)


def _no_such_pair(rules: Rules, option: str, given: dict[str, int]) -> DealError:
    """`rules` have the option as it is given, but not all the others."""
    other = next(name for name in given if _setting(rules, name) != given[name])
    return DealError(
        N_("In {game}, “{option}” {value} goes with “{other}” {needed}, not {wanted}."),
        game=rules.game,
        option=option,
        value=given[option],
        other=other,
        needed=_setting(rules, other),
        wanted=given[other],
    )


def _no_such_game(name: str) -> DealError:
    message = N_("There is no game called “{game}”. Choose from: {games}.")
    return DealError(message, game=quoted(name), games=", ".join(GAMES))


def _setting(rules: Rules, option: str) -> int | None:
    """What a game has no choice of may still be stated."""
    fixed = {
        "draw": rules.draw,
        "suits": rules.suit_count,
        "passes": rules.passes,
        "gaps": int(rules.deals_onto_gaps),
    }
    return (fixed | settings_of(rules)).get(option)


def _having(variants: tuple[Rules, ...], option: str, wanted: int) -> tuple[Rules, ...]:
    if matching := tuple(rules for rules in variants if _setting(rules, option) == wanted):
        return matching
    game = variants[0].game
    choices = {settings_of(rules).get(option): None for rules in variants}
    if not any(choices):
        raise DealError(N_("{game} has no “{option}” option."), game=game, option=option)
    raise DealError(
        N_("In {game}, “{option}” must be one of {choices}, not {wanted}."),
        game=game,
        option=option,
        choices=", ".join(str(choice) for choice in choices if choice),
        wanted=wanted,
    )
