"""Notes on lessons and puzzles: their limits, and their way through a file."""

import io
import json
import time
import zipfile

import pytest

from kabal.app import export_file, progress
from kabal.app.clock import Clock
from kabal.app.player import Player
from kabal.app.progress import note_progress
from kabal.app.saves import LONGEST_PROGRESS, Progress
from kabal.engine.errors import KabalError


def note(player, key, text):
    note_progress(player.saves, Clock(), key, text)


def texts(player, prefix=""):
    return {key: each.text for key, each in player.saves.progress(prefix).items()}


def test_notes_are_found_by_prefix_and_by_key_and_only_by_their_player(player, new_saves):
    for key in ("puzzle/a_", "puzzle/ab", "Puzzle/a_", "lesson/1"):
        note(player, key, key)
    assert texts(player, "puzzle/a_") == {"puzzle/a_": "puzzle/a_"}
    assert player.saves.progress_under(["lesson/1", "lesson/2", "\0"]).keys() == {"lesson/1"}
    assert (player.saves.progress_count(), new_saves().progress()) == (4, {})


def test_a_new_note_is_later_than_one_from_a_clock_that_is_ahead(player):
    ahead = Progress(time.time() + 10**6, "missed")
    player.saves.save_progress("a", ahead)
    note(player, "a", "done")
    assert player.saves.progress()["a"] > ahead
    assert texts(player) == {"a": "done"}


def test_limits_are_named_and_a_full_store_can_still_be_changed(player, monkeypatch):
    monkeypatch.setattr(progress, "MOST_PROGRESS", 1)
    for key, text in ("a", "x" * (LONGEST_PROGRESS + 1)), ("a", "\0"), ("a", "å"), ("a b", ""):
        with pytest.raises(KabalError, match="at most 4000 characters"):
            note(player, key, text)
    note(player, "a", "x" * LONGEST_PROGRESS)
    with pytest.raises(KabalError, match="at most 1 notes"):
        note(player, "b", "")
    note(player, "a", "again")
    assert texts(player) == {"a": "again"}


def test_an_import_keeps_the_later_of_two_notes(player, new_saves):
    other = Player(new_saves())
    player.saves.save_all_progress({"old": Progress(1, "mine"), "new": Progress(3, '"mine\\')})
    other.saves.save_all_progress(dict.fromkeys(["old", "new", "only"], Progress(2, "theirs")))
    player.import_data(other.export_data().content)
    other.import_data(player.export_data().content)
    assert texts(player) == texts(other) == {"old": "theirs", "new": '"mine\\', "only": "theirs"}


@pytest.mark.parametrize(
    ("key", "given"),
    [("a b", {"at": 1, "text": ""}), ("a", {"at": 1, "text": "\0"}), ("a", {"text": ""}), ("a", 7)],
)
def test_a_file_with_a_damaged_note_is_refused_by_its_name(player, key, given):
    file = json.loads(player.export_data().content)
    file["progress"] = {"sound": {"at": 1, "text": ""}, key: given}
    with pytest.raises(KabalError, match=f"The file is damaged: progress.{key}"):
        player.import_data(json.dumps(file).encode())
    assert texts(player) == {}


def test_progress_too_large_for_one_file_is_split(player, new_saves, monkeypatch):
    player.saves.save_all_progress({f"n{n}": Progress(1, "," * 50) for n in range(7)})
    monkeypatch.setattr(export_file, "_MOST_VALUES", 150)
    other = Player(new_saves())
    with zipfile.ZipFile(io.BytesIO(player.export_data().content)) as archive:
        for name in archive.namelist():
            other.import_data(archive.read(name))
    assert texts(other) == texts(player)
