"""The file that a player's data is exported to. Every game in it is replayed, both ways."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from kabal.engine.cards import spell_cards
from kabal.engine.deals import LONGEST_DEAL_TEXT, Deal
from kabal.engine.errors import N_, KabalError, quoted
from kabal.play.commands import MOST_MOVES
from kabal.play.game import Game, spell_steps, with_steps
from kabal.service.belongings import MOST_GAMES, Belongings, too_many_games
from kabal.service.dealing import shelf_names
from kabal.service.options import Options
from kabal.service.records import deal_of
from kabal.store.games import Count, Day, GameRecord, Moment, Small
from kabal.store.shelves import Place

VERSION = 1
LARGEST_FILE_MB = 50
_MARKS_PER_GAME = 25


class _Win(BaseModel):
    at: Moment
    elapsed_ms: Count
    moves: Annotated[int, Field(ge=0, le=MOST_MOVES)]
    points: Small


class _Game(BaseModel):
    game: str
    draw: Small
    suits: Small
    cards: Annotated[str, Field(max_length=LONGEST_DEAL_TEXT)]
    number: Count | None
    day: Day | None
    steps: str
    cursor: Count
    revision: Annotated[int, Field(ge=0, le=2**40)]
    elapsed_ms: Count
    created_at: Moment
    played_at: Moment
    peeked_at: Moment | None
    win: _Win | None
    on_table: bool


class _Place(BaseModel):
    seed: Count
    taken: Count


class _File(BaseModel):
    format: Literal["kabal"]
    version: Literal[1]
    options: Options
    games: Annotated[list[_Game], Field(fail_fast=True)]
    shelves: Annotated[dict[str, _Place], Field(fail_fast=True)]
    damaged: list[Any] = []
    """Rows that no longer replay, as they were stored. An import passes over them."""


def write(belongings: Belongings) -> bytes:
    """Spell a player's data as JSON."""
    sound, damaged = [], []
    for record in belongings.games:
        try:
            entry = _entry(record, on_table=record.id in belongings.on_table)
            _replayed(entry, record.id)
            sound.append(entry)
        except (KabalError, ValidationError):
            damaged.append({name: str(value) for name, value in _shared(record).items()})
    file = _File(
        format="kabal",
        version=1,
        options=belongings.options,
        games=sound,
        shelves={
            name: _Place(seed=abs(seed), taken=abs(taken))
            for name, (seed, taken) in belongings.shelves.items()
        },
        damaged=damaged,
    )
    return file.model_dump_json(indent=1, exclude_unset=True).encode()


def read(content: bytes) -> Belongings:
    """Read what `write` wrote, or raise a `KabalError` that names the first thing wrong."""
    file = _parsed(content)
    records, known = [], shelf_names()
    for place, entry in enumerate(file.games, 1):
        try:
            records.append(_replayed(entry, str(place)))
        except KabalError as cause:
            message = N_("Game {place} in the file is damaged: {cause}")
            raise KabalError(message, place=place, cause=cause) from cause
    return Belongings(
        file.options,
        records,
        {record.id for record, entry in zip(records, file.games, strict=True) if entry.on_table},
        {name: Place(at.seed, at.taken) for name, at in file.shelves.items() if name in known},
    )


def _parsed(content: bytes) -> _File:
    # A value takes far more memory than the bytes that spell it, so they are counted first.
    if sum(map(content.count, b",[{")) > _MARKS_PER_GAME * MOST_GAMES:
        raise too_many_games()
    try:
        tree = json.loads(content)
    except json.JSONDecodeError as error:
        message = N_("The file is cut short, or not from Kabal: it breaks off at line {line}.")
        raise KabalError(message, line=error.lineno) from error
    except (ValueError, RecursionError):
        tree = None
    if not isinstance(tree, dict) or tree.get("format") != "kabal":
        raise KabalError(N_("That is not a file exported from Kabal."))
    if isinstance(version := tree.get("version"), int) and version > VERSION:
        raise KabalError(N_("The file is from a newer Kabal. Upgrade this one to import it."))
    try:
        return _File.model_validate(tree, extra="ignore")
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(quoted(str(part)) for part in first["loc"])
        message = N_("The file is damaged at {place}: {cause}")
        raise KabalError(message, place=place, cause=quoted(first["msg"], 200)) from error


def _shared(record: GameRecord) -> dict[str, Any]:
    return {name: value for name, value in record._asdict().items() if name in _Game.model_fields}


def _entry(record: GameRecord, *, on_table: bool) -> _Game:
    figures = record.won_at, record.won_ms, record.won_moves, record.won_points
    win = None if record.won_at is None else dict(zip(_Win.model_fields, figures, strict=True))
    return _Game.model_validate({**_shared(record), "win": win, "on_table": on_table})


def _replayed(entry: _Game, game_id: str) -> GameRecord:
    """Make a row of an entry, in the engine's own spelling."""
    columns = entry.model_dump(exclude={"win", "on_table"})
    record = GameRecord(id=game_id, player_id="", last_batch="", **columns)
    deal = deal_of(record)
    if entry.number is not None and Deal.numbered(deal.rules, entry.number) != deal:
        raise KabalError(N_("Its cards are not those of deal {number}."), number=entry.number)
    if entry.steps.count(";") + entry.steps.count(" ") >= MOST_MOVES:
        raise KabalError(N_("It has more than {limit} moves."), limit=MOST_MOVES)
    game = with_steps(Game.start(deal), entry.steps, entry.cursor)
    if win := entry.win:
        record = record._replace(
            won_at=win.at, won_ms=win.elapsed_ms, won_moves=win.moves, won_points=win.points
        )
    return record._replace(
        game=deal.rules.game,
        cards=spell_cards(deal.cards),
        steps=spell_steps(game),
        # Revision 0 marks a game that may be thrown away.
        revision=max(entry.revision, int(bool(entry.steps))),
    )
