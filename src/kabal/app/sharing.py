"""What a player passes on: a deal, a result to beat on it, or a whole game. A link holds it all."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qsl

from kabal.app.clock import Clock
from kabal.app.coaching import Step, some_steps
from kabal.app.links import Challenge, Link, link_to
from kabal.app.move_code import DamagedLinkError, read_moves, spell_moves
from kabal.app.records import Loaded, fingerprint_of, is_helped
from kabal.app.requests import LinkedSteps, Shared
from kabal.app.table import Table
from kabal.engine.cards import spell_cards
from kabal.engine.errors import N_, KabalError
from kabal.games import rules_for
from kabal.play.game import Game


@dataclass(frozen=True, slots=True)
class Origin:
    """What the page is told of a game that came in a link."""

    result: Challenge | None
    path: str
    """That of the link to the game."""
    to_play: str
    """The path at which the visitor gets the deal, and the result to beat."""
    fingerprint: int


@dataclass(frozen=True, slots=True)
class LinkedPart:
    """Part of such a game's history."""

    origin: Origin
    last_step: int
    steps: list[Step]
    is_won: bool


class LinkedGame(NamedTuple):
    """A game that is nobody's here."""

    game: Game
    origin: Origin


def path_to(table: Table, what: Shared, game_id: str | None) -> str:
    """Return the path of a link to one of the player's games, or else to the one on the table."""
    record, game = loaded = table.find(game_id) if game_id else table.current()
    result = _result(table, loaded) if game.is_won and what != "deal" else None
    if what == "game":
        return link_to(game.deal, record.day, result=result, moves=spell_moves(game))
    if what == "challenge" and result is None:
        raise KabalError(N_("Win the game first, and then there is a result to beat."))
    return link_to(game.deal, record.day, record.scoring or table.options.scoring, result)


def linked_game(name: str, query: str, clock: Clock) -> LinkedGame:
    """Replay the game in a link's query, or raise a `KabalError` that says what is wrong."""
    parameters = parse_qsl(query, keep_blank_values=True)
    # The moves come last, so a link that is cut loses them first.
    codes = {value for key, value in parameters if key.strip().lower() == "moves"}
    if len(codes) != 1:
        raise DamagedLinkError
    link = Link.parse(name, parameters, clock)
    if (deal := link.deal(link.rules(rules_for(name)))) is None:
        raise DamagedLinkError
    game, result = read_moves(deal, *codes), link.challenge
    if result and not (game.is_won and result.moves == game.frame.move_count):
        raise DamagedLinkError
    path = link_to(deal, link.day, result=result, moves=spell_moves(game))
    to_play = link_to(deal, link.day, result=result)
    fingerprint = fingerprint_of(deal.rules, spell_cards(deal.cards))
    return LinkedGame(game, Origin(result, path, to_play, fingerprint))


def linked_steps(name: str, asked: LinkedSteps, clock: Clock) -> LinkedPart:
    """Describe some of the steps of the game in a link."""
    game, origin = linked_game(name, asked.query, clock)
    return LinkedPart(origin, game.cursor, some_steps(game, asked.first), game.is_won)


def _result(table: Table, loaded: Loaded) -> Challenge:
    record, game = loaded
    seconds = record.elapsed_ms // 1000
    return Challenge(seconds, game.frame.move_count, is_helped(table.saves, loaded))
