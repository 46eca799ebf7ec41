"""The file that a player's data is exported to. Whatever is written here can be read here.

Both ways, a game passes the same checks, and a file the same measure of size. Replaying is slow,
so it is a step of its own, which takes any number of games at a time.
"""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from kabal.app.belongings import Belongings
from kabal.app.dealing import shelf_names
from kabal.app.options import Options
from kabal.app.vetting import check_figures, replayed
from kabal.engine.deals import LONGEST_DEAL_TEXT
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.scoring import Scoring
from kabal.games import rules_for
from kabal.server.store.games import Count, Day, GameRecord, Moment, Small
from kabal.server.store.leaving import derive_left_at
from kabal.server.store.shelves import Place

VERSION = 2
LARGEST_FILE_MB = 50
# A value takes far more memory than the bytes that spell it. Our own take over 20 bytes each.
_MOST_VALUES = 2_500_000
# Play counts on from an imported revision or shelf, which must therefore leave it room.
_HIGHEST_COUNT = 2**40
_LONGEST_DAMAGED_TEXT = 200_000


class _Win(BaseModel):
    at: Moment
    elapsed_ms: Count
    moves: Small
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
    revision: Count
    elapsed_ms: Count
    created_at: Moment
    played_at: Moment
    peeked_at: Moment | None
    win: _Win | None
    on_table: bool
    scoring: Scoring | None = None
    left_at: Moment | None = None


class _Place(BaseModel):
    seed: Count
    taken: Count


class _File(BaseModel):
    options: Options
    games: Annotated[list[_Game], Field(fail_fast=True)]
    shelves: Annotated[dict[str, _Place], Field(fail_fast=True)]
    version: Literal[1, 2]


class Line(NamedTuple):
    """One game as JSON. A damaged one is kept as it was stored, and an import passes over it."""

    text: str
    is_sound: bool


def spell(on_table: set[str], records: list[GameRecord]) -> list[Line]:
    """Replay games, and spell them for `write`."""
    return [_line(record, on_table=record.id in on_table) for record in records]


def write(belongings: Belongings, lines: list[Line]) -> list[bytes]:
    """Make one file, or as many as it takes for each to be small enough to import."""
    places = {name: _bounded(place)._asdict() for name, place in belongings.shelves.items()}
    sound = ",\n".join(line.text for line in lines if line.is_sound)
    damaged = ",\n".join(line.text for line in lines if not line.is_sound)
    content = (
        f'{{"format": "kabal", "version": {VERSION},\n'
        f'"options": {belongings.options.model_dump_json()},\n'
        f'"shelves": {json.dumps(places, sort_keys=True)},\n'
        f'"games": [\n{sound}\n],\n"damaged": [{damaged}]}}\n'
    ).encode()
    if _fits(content):
        return [content]
    half = len(lines) // 2
    return write(belongings, lines[:half]) + write(belongings, lines[half:])


def zipped(files: list[bytes], name: str) -> bytes:
    """Pack the files of one export, so that none can be left behind."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(files, 1):
            archive.writestr(f"{name}-{number}.json", content)
    return buffer.getvalue()


def read(content: bytes) -> Belongings:
    """Check all that needs no replay. The games, whose ids are their places, still need `vet`."""
    file = _parsed(content)
    records, known = [], shelf_names()
    for place, entry in enumerate(file.games, 1):
        with _blaming(str(place)):
            records.append(_record(entry, str(place)))
    seated = [record for record, entry in zip(records, file.games, strict=True) if entry.on_table]
    on_table = set({record.game: record.id for record in seated}.values())
    if file.version == 1:
        left_at = derive_left_at(records, on_table)
        records = [record._replace(left_at=left_at.get(record.id)) for record in records]
    return Belongings(
        # Version 1 leaves out an option that is at its default, and that too is to be set.
        Options(**file.options.model_dump()),
        records,
        on_table,
        {
            name: _bounded(Place(at.seed, at.taken))
            for name, at in file.shelves.items()
            if name in known
        },
    )


def vet(records: list[GameRecord]) -> list[GameRecord]:
    """Replay games that `read` gave, or raise a `KabalError` that names the first fault."""
    vetted = []
    for record in records:
        with _blaming(record.id):
            vetted.append(replayed(record))
    return vetted


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except KabalError as cause:
        message = N_("Game {place} in the file is damaged: {cause}")
        raise KabalError(message, place=place, cause=cause) from cause


def _fits(content: bytes) -> bool:
    values = sum(map(content.count, b",[{"))
    return len(content) <= LARGEST_FILE_MB * 10**6 and values <= _MOST_VALUES


def _bounded(place: Place) -> Place:
    return Place(abs(place.seed) % 2**53, min(abs(place.taken), _HIGHEST_COUNT))


def _parsed(content: bytes) -> _File:
    if content.startswith(b"PK"):
        raise KabalError(N_("That is a ZIP file. Unpack it, and import the files that it holds."))
    try:
        tree = json.loads(content) if _fits(content) else None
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
        raise _misshapen(error) from error


def _misshapen(error: ValidationError) -> KabalError:
    """Pydantic's own words are English only."""
    first = error.errors()[0]
    place = ".".join(quoted(str(part)) for part in first["loc"])
    if first["type"] == "missing":
        return KabalError(N_("The file is damaged: {place} is missing."), place=place)
    brackets: dict[type, str] = {list: "[…]", dict: "{…}"}
    value = brackets.get(type(first["input"])) or json.dumps(first["input"])
    message = N_("The file is damaged: {place} cannot be {value}.")
    return KabalError(message, place=place, value=quoted(value))


def _line(record: GameRecord, *, on_table: bool) -> Line:
    columns = {
        name: value for name, value in record._asdict().items() if name in _Game.model_fields
    }
    figures = record.won_at, record.won_ms, record.won_moves, record.won_points
    win = None if record.won_at is None else dict(zip(_Win.model_fields, figures, strict=True))
    try:
        entry = _Game.model_validate({**columns, "win": win, "on_table": on_table})
        replayed(_record(entry, record.id))
    except (KabalError, ValidationError):
        texts = {name: quoted(str(each), _LONGEST_DAMAGED_TEXT) for name, each in columns.items()}
        return Line(json.dumps(texts), is_sound=False)
    return Line(entry.model_dump_json(), is_sound=True)


def _record(entry: _Game, game_id: str) -> GameRecord:
    columns: dict[str, Any] = entry.model_dump(exclude={"win", "on_table"})
    # Revision 0 marks a game that may be thrown away.
    columns["revision"] = min(max(entry.revision, int(bool(entry.steps))), _HIGHEST_COUNT)
    if win := entry.win:
        columns |= {"won_at": win.at, "won_ms": win.elapsed_ms}
        columns |= {"won_moves": win.moves, "won_points": win.points}
    rules = rules_for(entry.game, draw=entry.draw, suits=entry.suits)
    columns["game"] = rules.game
    record = GameRecord(id=game_id, player_id="", last_batch="", **columns)
    check_figures(record, rules)
    return record
