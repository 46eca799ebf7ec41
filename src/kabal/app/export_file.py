"""The file that a player's data is exported to. Whatever is written here can be read here.

Both ways, a game passes the same checks, and a file the same measure of size. Replaying is slow,
so it is a step of its own, which takes any number of games at a time.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple

from kabal.app.dealing import shelf_names
from kabal.app.merging import id_from_origin
from kabal.app.options import Options, spelt_out
from kabal.app.reading import Limits, ShapeError, read
from kabal.app.records import game_name
from kabal.app.saves import (
    Count,
    Day,
    GameRecord,
    Identifier,
    Moment,
    Place,
    Progress,
    Small,
    is_sound_progress,
)
from kabal.app.version_1 import derive_left_at
from kabal.app.vetting import check_figures, replayed
from kabal.engine.deals import LONGEST_DEAL_TEXT
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.scoring import Scoring
from kabal.games import rules_for, variant

VERSION = 2
LARGEST_FILE_MB = 50
# A value takes far more memory than the bytes that spell it. Our own take over 20 bytes each.
_MOST_VALUES = 2_500_000
# Play counts on from an imported revision or shelf, which must therefore leave it room.
_HIGHEST_COUNT = 2**40
_LONGEST_DAMAGED_TEXT = 200_000


class _Win(NamedTuple):
    at: Moment
    elapsed_ms: Count
    moves: Small
    points: Small


@dataclass(kw_only=True)
class _Play:
    cards: Annotated[str, Limits(maxLength=LONGEST_DEAL_TEXT)]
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
    staked_at: Moment | None = None


@dataclass
class _Game(_Play):
    id: Identifier
    variant: str


@dataclass
class _OldGame(_Play):
    game: str
    draw: Small
    suits: Small


class _File(NamedTuple):
    version: Literal[2]
    options: Options
    games: list[_Game]
    shelves: dict[str, Place]
    progress: dict[str, Progress] | None = None


class _OldFile(NamedTuple):
    version: Literal[1]
    options: Options
    games: list[_OldGame]
    shelves: dict[str, Place]


_PLAY_FIELDS = [field.name for field in fields(_Play) if field.name in GameRecord._fields]
_WIN_FIELDS = "won_at", "won_ms", "won_moves", "won_points"


class PlayerData(NamedTuple):
    """All that is stored about a player, apart from who they are."""

    options: Options
    games: list[GameRecord]
    on_table: dict[str, str]
    """The id of the game on each table."""
    shelves: dict[str, Place]
    progress: dict[str, Progress]


class Download(NamedTuple):
    """A file to save."""

    name: str
    media_type: str
    content: bytes


class Line(NamedTuple):
    """One game as JSON. A damaged one is kept as it was stored, and an import passes over it."""

    text: str
    is_sound: bool


def spell(record: GameRecord, on_table: Mapping[str, str]) -> Line:
    """Replay a game, and spell it for `write`."""
    stored = {name: getattr(record, name) for name in ("id", "variant", *_PLAY_FIELDS)}
    figures = (getattr(record, name) for name in _WIN_FIELDS)
    win = None if record.won_at is None else dict(zip(_Win._fields, figures, strict=True))
    entry = {**stored, "win": win, "on_table": record.id in on_table.values()}
    try:
        replayed(_record(read(_Game, entry)))
    except KabalError:
        texts = {name: quoted(str(each), _LONGEST_DAMAGED_TEXT) for name, each in stored.items()}
        return Line(json.dumps(texts), is_sound=False)
    return Line(json.dumps(entry, separators=(",", ":")), is_sound=True)


def write(data: PlayerData, lines: list[Line], today: date) -> Download:
    """Make one file or, if that is too large to import, a ZIP of several."""
    name, files = f"kabal-{today}", _files(data, lines)
    if len(files) == 1:
        return Download(f"{name}.json", "application/json", files[0])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(files, 1):
            archive.writestr(f"{name}-{number}.json", content)
    return Download(f"{name}.zip", "application/zip", buffer.getvalue())


def parse(content: bytes) -> PlayerData:
    """Check all that needs no replay. The games still need `vet`."""
    file = _parsed(content)
    records, on_table, ids = [], {}, set()
    entries: Sequence[_Game | _OldGame] = file.games
    for place, entry in enumerate(entries, 1):
        with _blaming(place):
            record = _record(entry)
        if not record.id or record.id in ids:
            record = record._replace(id=id_from_origin(record))
        ids.add(record.id)
        records.append(record)
        if entry.on_table:
            on_table[game_name(record)] = record.id
    shelves = file.shelves
    if file.version == 1:
        left_at = derive_left_at(records, on_table.values())
        records = [record._replace(left_at=left_at.get(record.id)) for record in records]
        shelves = {re.sub("-(draw|suits)", r"/\1", name): at for name, at in shelves.items()}
    progress = {} if isinstance(file, _OldFile) else file.progress or {}
    for key, note in progress.items():
        if not is_sound_progress(key, note):
            message = N_("The file is damaged: {place} cannot be {value}.")
            place_of_note, text = f"progress.{quoted(key)}", quoted(json.dumps(note.text))
            raise KabalError(message, place=place_of_note, value=text)
    return PlayerData(file.options, records, on_table, _known(shelves), progress)


def vet(record: GameRecord, place: int) -> GameRecord:
    """Replay the game at this place in a file, or raise a `KabalError` that names its fault."""
    with _blaming(place):
        return replayed(record)


@contextmanager
def _blaming(place: int) -> Iterator[None]:
    try:
        yield
    except KabalError as cause:
        message = N_("Game {place} in the file is damaged: {cause}")
        raise KabalError(message, place=place, cause=cause) from cause


def _files(data: PlayerData, lines: list[Line]) -> list[bytes]:
    places = {name: place._asdict() for name, place in _known(data.shelves).items()}
    notes = sorted(data.progress.items())
    progress = ",\n".join(f'"{key}": {json.dumps(note._asdict())}' for key, note in notes)
    sound = ",\n".join(line.text for line in lines if line.is_sound)
    damaged = ",\n".join(line.text for line in lines if not line.is_sound)
    content = (
        f'{{"format": "kabal", "version": {VERSION},\n'
        f'"options": {json.dumps(vars(data.options))},\n'
        f'"shelves": {json.dumps(places, sort_keys=True)},\n'
        f'"progress": {{\n{progress}\n}},\n'
        f'"games": [\n{sound}\n],\n"damaged": [{damaged}]}}\n'
    ).encode()
    if _fits(content):
        return [content]
    half = len(lines) // 2
    first, second = (data._replace(progress=dict(notes[start::2])) for start in (1, 0))
    return _files(first, lines[:half]) + _files(second, lines[half:])


def _fits(content: bytes) -> bool:
    values = sum(map(content.count, b",[{"))
    return len(content) <= LARGEST_FILE_MB * 10**6 and values <= _MOST_VALUES


def _known(shelves: dict[str, Place]) -> dict[str, Place]:
    return {
        name: Place(abs(shelves[name].seed) % 2**53, min(abs(shelves[name].taken), _HIGHEST_COUNT))
        for name in shelves.keys() & shelf_names()
    }


def _parsed(content: bytes) -> _File | _OldFile:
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
    if "options" in tree:
        tree["options"] = spelt_out(tree["options"])
    try:
        if version == 1:
            return read(_OldFile, tree, ignore_unknown=True)
        return read(_File, tree, ignore_unknown=True)
    except ShapeError as error:
        message = N_("The file is damaged: {place} cannot be {value}.")
        if error.value is None:
            message = N_("The file is damaged: {place} is missing.")
        raise KabalError(message, place=error.place, value=error.value) from error


def _record(entry: _Game | _OldGame) -> GameRecord:
    stored: dict[str, Any] = {name: getattr(entry, name) for name in _PLAY_FIELDS}
    # Revision 0 marks a game that may be thrown away.
    stored["revision"] = min(max(entry.revision, int(bool(entry.steps))), _HIGHEST_COUNT)
    if entry.win:
        stored.update(zip(_WIN_FIELDS, entry.win, strict=True))
    if isinstance(entry, _Game):
        game_id, rules = entry.id, variant(entry.variant)
    else:
        game_id, rules = "", rules_for(entry.game, draw=entry.draw, suits=entry.suits)
    record = GameRecord(game_id, rules.key, **stored)
    check_figures(record, rules)
    return record
