"""What a link to a game may ask for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import cast, get_args
from urllib.parse import urlencode

from kabal.app.clock import Clock
from kabal.engine.cards import Card, parse_cards
from kabal.engine.deals import Deal, parse_deal_number
from kabal.engine.errors import N_, DealError, quoted
from kabal.engine.rules import Rules
from kabal.engine.scoring import Scoring
from kabal.games import KINDS, OPTION_NAMES, deal_of_cards, rules_for, settings_of, variants_with
from kabal.games.catalogue import daily_deal
from kabal.locale import LANGUAGES, language_of
from kabal.play.commands import MOST_MOVES

LINK_MINUTES = 10
"""How long the link that adds a device to a player is good for."""

_PARAMETERS = (*OPTION_NAMES, "scoring", "lang", "deal", "cards", "day", "beat", "helped")
_POSITIONS = {"on": True, "off": False}
_RESULT = re.compile(r"([0-9]{1,7})\s*,\s*([0-9]{1,7})")


@dataclass(frozen=True, slots=True)
class Challenge:
    """A win, as a result to beat."""

    seconds: int
    moves: int
    helped: bool


@dataclass(frozen=True)
class Link:
    """What a link asks for. What it leaves out stays as the player has it."""

    game: str
    settings: dict[str, int] = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)
    """The options, such as a limit on passes, that are wanted at any value, or not at all."""
    number: int | None = None
    cards: tuple[Card, ...] | None = None
    day: str | None = None
    """A date as YYYY-MM-DD, for its deal of the day."""
    scoring: Scoring | None = None
    """It holds for the game that the link opens. Only Vegas goes on to the next deal."""
    language: str | None = None
    challenge: Challenge | None = None

    @staticmethod
    def parse(
        game: str, parameters: Iterable[tuple[str, str]], clock: Clock, *, at_table: bool = False
    ) -> "Link":
        """Read a link's query, or raise a `KabalError` that names what is wrong with it.

        A link that names a deal or a variant turns off the switches that it leaves out, so that it
        is the same game for all. A request `at_table` keeps them, unless it says "on" or "off".
        """
        game, given = rules_for(game).game, _each_once(parameters)
        names, switches = KINDS[game].switches, {}
        if at_table:
            flipped = [name for name in names if given.get(name) in _POSITIONS]
            switches = {name: _POSITIONS[given.pop(name)] for name in flipped}
        elif given.keys() - {"lang", "scoring"} and given.get("scoring") != "vegas":
            switches = {name: False for name in names if name not in given}
        if "deal" in given and "cards" in given:
            raise DealError(N_("A link can give a deal number or cards, but not both."))
        if "day" in given and ("deal" in given or "cards" in given):
            raise DealError(N_("A link can give a day or a deal, but not both."))
        scoring = language = None
        if "scoring" in given:
            scoring = cast("Scoring", _one_of("scoring", given["scoring"], get_args(Scoring)))
        if "lang" in given:
            language = _one_of("lang", language_of(given["lang"]), tuple(LANGUAGES))
        link = Link(
            game=game,
            settings={name: _small(name, given[name]) for name in OPTION_NAMES if name in given},
            switches=switches,
            number=parse_deal_number(given["deal"]) if "deal" in given else None,
            cards=parse_cards(given["cards"]) if "cards" in given else None,
            day=_day(given["day"], clock).isoformat() if "day" in given else None,
            scoring=scoring,
            language=language,
            challenge=_challenge(given) if "beat" in given else None,
        )
        link.deal(link.rules(rules_for(game)))
        return link

    def rules(self, usual: Rules) -> Rules:
        """Return the rules asked for, filling in from the player's usual ones."""
        fitting = [
            rules
            for rules in variants_with(self.game, self.settings)
            if all((name in settings_of(rules)) == on for name, on in self.switches.items())
        ]
        if self.scoring == "vegas":
            fitting = [rules for rules in fitting if rules in KINDS[self.game].vegas]
        if not fitting:
            raise DealError(N_("That game cannot be played with Vegas scoring."))
        return _nearest(fitting, usual)

    def deal(self, rules: Rules) -> Deal | None:
        """Return the deal asked for, if the link names one."""
        if self.day is not None:
            return daily_deal(rules, date.fromisoformat(self.day))
        if self.cards is not None:
            # The cards tell which pack it is, and the player's usual rules tell the rest.
            switches = KINDS[self.game].switches
            stated = {name: it for name, it in self.settings.items() if name not in switches}
            pack = deal_of_cards(self.cards, self.game, **stated).rules.suits
            fitting = (each for each in KINDS[self.game].variants if each.suits == pack)
            return Deal.of_cards(_nearest(fitting, rules), self.cards)
        return None if self.number is None else Deal.numbered(rules, self.number)


def link_to(
    deal: Deal,
    day: str | None = None,
    scoring: Scoring | None = None,
    result: Challenge | None = None,
    moves: str = "",
) -> str:
    """Return the address at which anyone gets this deal or, given its moves, a game of it."""
    query: dict[str, object] = {**settings_of(deal.rules)}
    if day:
        query["day"] = day
    elif deal.number:
        query["deal"] = deal.number
    else:
        query["cards"] = ",".join(map(str, deal.cards))
    if scoring:
        query["scoring"] = scoring
    if result and result.helped:
        # Ahead of the result, so that no cut makes a helped win pass for an unhelped one.
        query["helped"] = "yes"
    if result:
        query["beat"] = f"{result.seconds},{result.moves}"
    if moves:
        query["moves"] = moves
    return f"/{deal.rules.game}{'/review' if moves else ''}?" + urlencode(query, safe=",")


def _challenge(given: dict[str, str]) -> Challenge:
    if not given.keys() & {"deal", "cards", "day"}:
        raise DealError(N_("The link gives a result to beat, but no deal to beat it on."))
    match = _RESULT.fullmatch(given["beat"])
    if match is None or not 1 <= int(match[2]) <= MOST_MOVES:
        raise DealError(
            N_("“beat” must be seconds and 1 to {limit} moves, such as 185,112, not “{text}”."),
            limit=MOST_MOVES,
            text=quoted(given["beat"]),
        )
    helped = _one_of("helped", given.get("helped", "no"), ("yes", "no")) == "yes"
    return Challenge(int(match[1]), int(match[2]), helped)


def _nearest(variants: Iterable[Rules], usual: Rules) -> Rules:
    return min(variants, key=lambda rules: len(_choices(rules) ^ _choices(usual)))


def _choices(rules: Rules) -> set[tuple[str, int]]:
    """A switch that is on is the same choice at any value."""
    switches = KINDS[rules.game].switches
    return {(name, 0 if name in switches else value) for name, value in rules.settings}


def _day(text: str, clock: Clock) -> date:
    if text == "today":
        return clock.today()
    try:
        day = datetime.strptime(text, "%Y-%m-%d").replace(tzinfo=UTC).date()
    except ValueError:
        raise DealError(
            N_("“day” must be “today” or a date such as 2026-05-17, not “{text}”."),
            text=quoted(text),
        ) from None
    if day > clock.latest_day():
        raise DealError(N_("The deal for {day} is not out yet."), day=day.isoformat())
    return day


def _each_once(parameters: Iterable[tuple[str, str]]) -> dict[str, str]:
    given: dict[str, str] = {}
    for key, value in parameters:
        name, text = key.strip().lower(), value.strip().lower()
        if name in _PARAMETERS and given.setdefault(name, text) != text:
            raise DealError(N_("The link gives “{name}” twice."), name=name)
    return given


def _one_of(name: str, text: str, choices: tuple[str, ...]) -> str:
    if text not in choices:
        raise DealError(
            N_("“{name}” must be one of {choices}, not “{text}”."),
            name=name,
            choices=", ".join(choices),
            text=quoted(text),
        )
    return text


def _small(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text):
        message = N_("“{name}” must be a small number, not “{text}”.")
        raise DealError(message, name=name, text=quoted(text))
    return int(text)
