"""Whatever is exported imports, and a file that is not sound is refused with its cause."""

import json

import pytest

from harness.histories import repeated
from harness.tables import easy_game, every_variant
from kabal.app import export_file, vetting
from kabal.app.dealing import shelf_names
from kabal.app.records import new_record, with_game, with_win
from kabal.app.saves import Place
from kabal.engine.errors import KabalError
from kabal.games import all_rules, settings_of
from tests.support.sample_player import RELEASED


@pytest.fixture
def winner(new_tab):
    tab = new_tab()
    tab.win(seconds=75)
    return tab


@pytest.fixture
def veteran(winner):
    """A player with a win, options, a place on a shelf and a game under way."""
    winner.ask("new", replaces=winner.state["id"])
    winner.set_options(theme="dark", deals="hard")
    winner.open("deal=1&draw=3")
    winner.play("draw", "draw", "undo", elapsed_ms=4000)
    return winner


def export(tab):
    return tab.player.export_data().content


def file_of(tab, **last_game):
    file = json.loads(export(tab))
    file["games"][-1] |= last_game
    return file


def import_(tab, file):
    return tab.player.import_data(file if isinstance(file, bytes) else json.dumps(file).encode())


def refusal(tab, file):
    before = tab.player.data()
    with pytest.raises(KabalError) as caught:
        import_(tab, file)
    assert tab.player.data() == before
    return str(caught.value)


def test_an_export_brings_everything_to_a_stranger(veteran, new_tab):
    other = new_tab()
    assert import_(other, export(veteran)) == (2, 0, 0)
    assert export(other) == export(veteran)
    assert other.player.data().shelves == veteran.player.data().shelves != {}
    assert other.statistics("draw=1") == veteran.statistics("draw=1")
    assert other.open()["state"] == veteran.state


def test_every_variant_travels(new_tab):
    tab, other = new_tab(), new_tab()
    for rules in all_rules():
        tab.game = rules.game
        tab.open("&".join(f"{name}={value}" for name, value in settings_of(rules).items()))
        tab.play("draw")
    import_(other, export(tab))
    keys = [game.variant for game in other.player.data().games]
    assert sorted(keys) == sorted(rules.key for rules in all_rules())
    assert other.player.data().on_table == tab.player.data().on_table


def test_a_version_1_file_imports_once_and_is_exported_as_version_2(new_tab):
    tab, content = new_tab(), (RELEASED / "1" / "export.json").read_bytes()
    old = json.loads(content)
    count = len(old["games"])
    assert (import_(tab, content), import_(tab, content)) == ((count, 0, 0), (0, 0, count))
    new = file_of(tab)
    assert (new["version"], len(new["shelves"])) == (2, len(old["shelves"]))
    assert [game["steps"] for game in new["games"]] == [game["steps"] for game in old["games"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_the_same(veteran, new_tab, encoding):
    content, other = export(veteran), new_tab()
    import_(other, f"\n{content.decode()}\n\n".replace("\n", "\r\n").encode(encoding))
    assert export(other) == content


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"steps": "draw;t1-t1"}, "Game 2 in the file is damaged: Move 2, “t1-t1”, cannot be"),
        ({"steps": "draw;" * 10_000 + "draw"}, "more than 10000 moves"),
        ({"steps": "draw draw;?"}, "Move 3, “?”"),
        ({"cards": "AS"}, "it lacks"),
        ({"number": 2}, "not those of deal 2"),
        ({"cursor": 7}, "no step 7"),
        ({"variant": "poker\0"}, "no game called"),
        ({"id": "a/b"}, 'games.1.id cannot be "a/b"'),
        ({"day": "2026-02-30"}, 'games.1.day cannot be "2026-02-30"'),
        ({"created_at": float("nan")}, "games.1.created_at"),
        ({"win": {}}, "games.1.win.at is missing"),
        ({"elapsed_ms": 10**30}, "games.1.elapsed_ms"),
    ],
)
def test_one_bad_game_refuses_the_whole_file_and_is_named(veteran, new_tab, change, cause):
    assert cause in refusal(new_tab(), file_of(veteran, **change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1"),
        (b"\xff\xd8\xff\xe0", "not a file exported"),
        (b"[" * 20_000, "not a file exported"),
        (b"[" + b"{}," * 1_300_000, "not a file exported"),
        (b'{"format": "kabal", "version": 99}', "newer Kabal"),
        (b'{"format": "kabal", "version": "1"}', 'version cannot be "1"'),
    ],
    ids=["empty", "picture", "deep", "dense", "newer", "version as text"],
)
def test_another_kind_of_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(KabalError, match=cause):
        export_file.parse(content)


def test_a_damaged_game_is_set_apart_so_that_the_export_still_imports(veteran, new_tab):
    veteran.change(steps="draw;?")
    assert [game["steps"] for game in file_of(veteran)["damaged"]] == ["draw;?"]
    assert import_(new_tab(), export(veteran)).added == 1


def test_a_long_history_passes_the_checks_of_size():
    content = repeated((RELEASED / "2" / "export.json").read_bytes(), 25_002)
    assert len(export_file.parse(content).games) == 25_002


def test_a_fault_that_needs_no_replay_is_named_before_any(winner, monkeypatch):
    file = json.loads(repeated(export(winner), 5))
    file["games"][4]["steps"] = "draw;" * 10_000 + "draw"
    monkeypatch.setattr(vetting, "with_steps", None)
    assert "Game 5" in refusal(winner, file)


@pytest.mark.parametrize("change", [{"options": {}}, {}], ids=["left out", "as exported"])
def test_an_option_at_its_default_is_imported_too(winner, tab, change):
    tab.set_options(theme="dark")
    import_(tab, file_of(winner) | change)
    assert tab.player.options.theme == "auto"


@pytest.mark.parametrize(
    ("game", "win"),
    [
        ({"steps": "", "cursor": 0}, {}),
        ({}, {"moves": 0}),
        ({}, {"moves": 52}),
        ({}, {"points": 99_999}),
        ({}, {"elapsed_ms": 75_001}),
    ],
)
def test_a_win_that_cannot_have_been_is_refused(winner, new_tab, game, win):
    real = file_of(winner)["games"][-1]["win"]
    assert "cannot have been won" in refusal(new_tab(), file_of(winner, **game, win=real | win))


@every_variant
def test_a_win_in_any_variant_is_believed(rules):
    game, moves = easy_game(rules)
    won = game.play(*moves)
    record = with_win(with_game(new_record(won.deal, 0), won), won.frame)
    vetting.check_figures(record, rules)
    with pytest.raises(KabalError, match="cannot have been won"):
        vetting.check_figures(record._replace(won_moves=4), rules)


def test_a_win_that_was_undone_and_played_over_imports(winner, new_tab):
    winner.play({"action": "jump", "step": 0}, "draw", elapsed_ms=80_000)
    other = new_tab()
    import_(other, export(winner))
    assert [(game.steps, game.won_ms) for game in other.player.data().games] == [("draw", 75_000)]


def test_the_highest_counts_that_import_can_be_played_on_and_exported(tab, new_tab):
    tab.play("draw")
    file, other = file_of(tab, revision=2**53 - 1), new_tab()
    file["shelves"] = {name: {"seed": 2**53 - 1, "taken": 2**53 - 1} for name in shelf_names()}
    import_(other, file)
    other.open()
    other.play("draw")
    other.ask("new", replaces=other.state["id"])
    assert import_(new_tab(), export(other)).added == 1


def test_a_shelf_that_was_stored_past_the_highest_count_exports(tab, new_tab):
    name, other = min(shelf_names()), new_tab()
    tab.player.saves.save_shelf(name, Place(1, 2**53))
    import_(other, export(tab))
    assert other.player.data().shelves == {name: Place(1, 2**40)}


def test_a_games_scoring_and_the_moment_it_was_left_travel_with_it(new_tab):
    tab, other = new_tab(), new_tab()
    tab.open("deal=1&scoring=standard")
    left = tab.play("draw")["state"]["id"]
    tab.win()
    tab.ask("resume", game_id=left)
    import_(other, export(tab))
    game = other.player.data().games[0]
    assert (game.scoring, game.left_at is None) == ("standard", False)
    assert other.statistics().summary == tab.statistics().summary


def test_a_game_from_when_the_clock_said_1970_is_exported_and_imported(winner, new_tab):
    winner.change(created_at=5.0, played_at=80.0, won_at=80.0)
    other = new_tab()
    assert import_(other, export(winner)).added == 1
    assert other.statistics().summary.won == 1
