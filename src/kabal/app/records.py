"""Turns stored records into games and back."""

import secrets
import zlib
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import NamedTuple, TypeVar

from kabal.app.reading import ShapeError, read
from kabal.app.saves import GameRecord, PastGame, Saves
from kabal.app.versions import deal_in
from kabal.engine.cards import parse_cards, spell_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError
from kabal.engine.rules import Rules
from kabal.games import VARIANTS, variant
from kabal.play.game import Frame, Game, spell_steps, with_steps

R = TypeVar("R", GameRecord, PastGame)


class Loaded(NamedTuple):
    """A record, and the game it spells."""

    record: GameRecord
    game: Game


def new_record(deal: Deal, now: float) -> GameRecord:
    """Describe a game in which nothing has happened yet."""
    cards = spell_cards(deal.cards)
    return GameRecord(secrets.token_hex(16), deal.rules.key, cards, deal.number, now, now)


def fingerprint_of(rules: Rules, cards: str) -> int:
    """Tell a deal from others, without giving its cards away."""
    return zlib.crc32(f"{rules.strict_key} {cards}".encode())


def game_name(record: GameRecord) -> str:
    """Name the game that a record is a variant of."""
    return str(record.variant).partition("/")[0]


def usual_rules(saves: Saves, game: str) -> Rules:
    """Return the variant on a game's table, or else its first."""
    in_play, variants = saves.on_table(game), VARIANTS[game]
    return next((it for it in variants if in_play and it.key == in_play.variant), variants[0])


def for_sorting(moment: object) -> float:
    """Return a stored moment, or infinity for a damaged one."""
    return moment if isinstance(moment, float) else inf


def with_game(record: GameRecord, game: Game, batch_id: str = "") -> GameRecord:
    """Return a record's next revision."""
    return record._replace(
        steps=spell_steps(game),
        cursor=game.cursor,
        revision=record.revision + 1,
        last_batch=batch_id,
    )


def with_win(record: GameRecord, win: Frame) -> GameRecord:
    """Return a record with the figures of the win that was just played."""
    return record._replace(
        won_at=record.played_at,
        won_ms=record.elapsed_ms,
        won_moves=win.move_count,
        won_points=win.points,
    )


def update_game(saves: Saves, old: GameRecord, new: GameRecord) -> bool:
    """Write what changed, unless another request has moved the game on since `old` was read."""
    fields = zip(GameRecord._fields, new, old, strict=True)
    changes = {field: value for field, value, before in fields if value != before}
    return not changes or saves.change_game(old.id, changes, if_revision=old.revision)


def checked(record: R) -> R:
    """Raise a `KabalError` if a record holds what its types do not allow, as a damaged one can."""
    try:
        return read(type(record), record._asdict())
    except ShapeError as error:
        raise KabalError(N_("That saved game is damaged.")) from error


def undamaged(games: Iterable[PastGame]) -> list[PastGame]:
    """Leave out the games whose figures are damaged."""
    sound = []
    for game in games:
        with suppress(KabalError):
            sound.append(checked(game))
    return sound


def deal_of(record: GameRecord) -> Deal:
    """Read a record's deal, checking its cards."""
    rules = variant(record.variant)
    return Deal(rules, Deal.of_cards(rules, parse_cards(record.cards)).cards, record.number)


def load(record: GameRecord, known: Loaded | None = None) -> Loaded:
    """Replay a record through the engine, or raise a `KabalError` if it is damaged.

    The record always decides. `known` only saves replaying the steps that are unchanged, so that
    a move costs the same however long the game is.
    """
    if known and known.record == record:
        return known
    checked(record)
    is_same_deal = known and deal_in(known.record) == deal_in(record)
    base = known.game if known and is_same_deal else Game.start(deal_of(record))
    return Loaded(record, with_steps(base, record.steps, record.cursor))


def is_sound(record: GameRecord) -> bool:
    """Whether a record replays."""
    try:
        load(record)
    except KabalError:
        return False
    return True


def peeks_beside(saves: Saves, rules: Rules) -> list[PastGame]:
    """Return the games that had help in the other variants with the same deals."""
    others = (
        it
        for it in VARIANTS[rules.game]
        if it.strict_key == rules.strict_key and it.key != rules.key
    )
    return [game for each in others for game in saves.history(each.key, having="peeked_at")]


def is_helped(saves: Saves, loaded: Loaded) -> bool:
    """Whether help that sees every card was used on a game's deal, and before its win if any."""
    record, game = loaded
    # Only the first win has a moment. Another way to win, after Undo, may follow any help.
    is_other_win = game.is_won and game.frame.move_count != record.won_moves
    won_at = inf if record.won_at is None or is_other_win else record.won_at
    peeks = saves.history(record.variant, having="peeked_at") + peeks_beside(saves, game.deal.rules)
    return any(
        each.cards == record.cards
        and isinstance(each.peeked_at, float)
        and each.peeked_at <= won_at
        for each in peeks
    )
