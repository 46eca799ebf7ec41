"""What a link to a game may ask for."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import cast, get_args
from urllib.parse import urlencode

from kabal.app.options import Options
from kabal.app.records import is_plausible
from kabal.engine.cards import Card, parse_cards
from kabal.engine.deals import Deal, parse_deal_number
from kabal.engine.errors import N_, DealError, quoted
from kabal.engine.rules import Rules
from kabal.engine.scoring import Scoring
from kabal.games import deal_of_cards, rules_for, settings_of
from kabal.games.catalogue import daily_deal
from kabal.locale import LANGUAGES, language_of
from kabal.server.store.games import LATEST_MOMENT

_PARAMETERS = ("draw", "suits", "scoring", "lang", "deal", "cards", "day")
_FOREMOST_TIME_ZONE = timedelta(hours=14)


@dataclass(frozen=True)
class Link:
    """A link's wishes. What it leaves out stays as the player has it."""

    game: str
    draw: int | None
    suits: int | None
    number: int | None
    cards: tuple[Card, ...] | None
    day: str | None
    """A date as YYYY-MM-DD, for its deal of the day."""
    scoring: Scoring | None
    """It holds for the game that the link opens, and for no other."""
    options: Options

    @staticmethod
    def parse(game: str, parameters: Iterable[tuple[str, str]]) -> "Link":
        """Read a link's query, or raise a `KabalError` that names what is wrong with it."""
        given = _each_once(parameters)
        if "deal" in given and "cards" in given:
            raise DealError(N_("A link can give a deal number or cards, but not both."))
        if "day" in given and ("deal" in given or "cards" in given):
            raise DealError(N_("A link can give a day or a deal, but not both."))
        scoring, options = None, {}
        if "scoring" in given:
            scoring = cast("Scoring", _one_of("scoring", given["scoring"], get_args(Scoring)))
        if "lang" in given:
            options["language"] = _one_of("lang", language_of(given["lang"]), tuple(LANGUAGES))
        link = Link(
            game=rules_for(game).game,
            draw=_small_number("draw", given),
            suits=_small_number("suits", given),
            number=parse_deal_number(given["deal"]) if "deal" in given else None,
            cards=parse_cards(given["cards"]) if "cards" in given else None,
            day=_day(given["day"]).isoformat() if "day" in given else None,
            scoring=scoring,
            options=Options.model_validate(options),
        )
        link.deal(link.rules(rules_for(game)))
        return link

    def rules(self, usual: Rules) -> Rules:
        """Return the rules asked for, filling in from the player's usual ones."""
        settings = settings_of(usual)
        return rules_for(
            self.game,
            draw=settings.get("draw") if self.draw is None else self.draw,
            suits=settings.get("suits") if self.suits is None else self.suits,
        )

    def deal(self, rules: Rules) -> Deal | None:
        """Return the deal asked for, if the link names one."""
        if self.day is not None:
            return daily_deal(rules, date.fromisoformat(self.day))
        if self.cards is not None:
            return deal_of_cards(self.cards, self.game, draw=rules.draw, suits=self.suits)
        return None if self.number is None else Deal.numbered(rules, self.number)


def link_to(deal: Deal, day: str | None = None, scoring: Scoring | None = None) -> str:
    """Return the address at which anyone gets this deal, scored the same way."""
    query: dict[str, object] = {**settings_of(deal.rules)}
    if day:
        query["day"] = day
    elif deal.number:
        query["deal"] = deal.number
    else:
        query["cards"] = ",".join(map(str, deal.cards))
    if scoring:
        query["scoring"] = scoring
    return f"/{deal.rules.game}?" + urlencode(query, safe=",")


def today() -> date:
    """Return the date where the server is."""
    return datetime.fromtimestamp(min(time.time(), LATEST_MOMENT), UTC).astimezone().date()


def latest_day() -> date:
    """Return the last date that has begun anywhere. A clock that is plainly wrong bars none."""
    now = time.time() if is_plausible(time.time()) else LATEST_MOMENT
    return (datetime.fromtimestamp(now, UTC) + _FOREMOST_TIME_ZONE).date()


def _day(text: str) -> date:
    if text == "today":
        return today()
    try:
        day = datetime.strptime(text, "%Y-%m-%d").replace(tzinfo=UTC).date()
    except ValueError:
        raise DealError(
            N_("“day” must be “today” or a date such as 2026-05-17, not “{text}”."),
            text=quoted(text),
        ) from None
    if day > latest_day():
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


def _small_number(name: str, given: dict[str, str]) -> int | None:
    if name not in given:
        return None
    if not re.fullmatch(r"[0-9]{1,3}", given[name]):
        raise DealError(
            N_("“{name}” must be a small number, not “{text}”."),
            name=name,
            text=quoted(given[name]),
        )
    return int(given[name])
