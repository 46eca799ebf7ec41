import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from dataclasses import replace

import psutil
import pytest
from typer.testing import CliRunner

import kabal
from kabal.cli import answers, app, deal_input, sources
from kabal.cli.move_text import parse_moves
from kabal.engine.cards import spell_cards
from kabal.solver import kernel_cache
from tests.support.boards import as_pysol, as_solvitaire

CARDS = spell_cards(kabal.deal("klondike", 5).deal.cards)


def run(*arguments, given=None):
    return CliRunner().invoke(app, list(map(str, arguments)), given, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_one_object_a_deal_in_order():
    found = objects(run("solve", "--draw", 3, "--json", "2", "4-5"))
    assert [each["deal"] for each in found] == [2, 4, 5]
    assert found[0].keys() >= {"verdict", "moves", "nodes", "ms"}
    assert (found[0]["verdict"], found[0]["moves"]) == ("unwinnable", [])
    assert kabal.deal("klondike", 5, draw=3).play(*found[2]["moves"]).is_won


def test_a_limit_on_passes_is_taken_by_every_command():
    for command in ("solve", "survey", "autoplay"):
        refused = run(command, "--draw", 3, "--passes", 1, 5)
        assert (refused.exit_code, "goes with “draw” 1, not 3" in refused.output) == (2, True)
    (found,) = objects(run("solve", "--draw", 3, "--passes", 3, "--json", 5))
    (same,) = kabal.solve_many([5], draw=3, passes=3)
    assert found["moves"] == list(map(str, same.moves))
    assert kabal.deal("klondike", 5, draw=3, passes=3).play(*same.moves).is_won


@pytest.mark.parametrize("options", [("--suits", 2), ("--suits", 2, "--gaps")])
def test_spiders_options_need_no_game(options):
    game = kabal.deal("spider", 3, suits=2, gaps=int("--gaps" in options))
    found = objects(run("solve", *options, "--json", 3, "-", given=as_pysol(game.position)))
    assert [game.play(*each["moves"]).is_won for each in found] == [True, True]
    assert "must be one of 1, 2, 4" in run("solve", "--suits", 3, 3).output


def test_readable_output_says_whose_deal_it_is_and_can_be_played():
    heading, note, remark, *lines = run("solve", 5).stdout.splitlines()
    moves = parse_moves(" ".join(line[7:17] for line in lines))
    assert heading.startswith(f"Deal 5: winnable in {len(moves)} moves (")
    assert note.startswith("  Klondike, draw one. The number is Kabal's own deal, not Greenfelt's")
    assert remark == "  Add --shortest to look for a shorter win."
    assert kabal.deal("klondike", 5).play(*moves).is_won
    assert run("solve", "--draw", 3, "2", "2").stdout.count("Kabal's own") == 1
    for number, whose in [(1, "Microsoft's"), (2**31, "Kabal's own")]:
        assert whose in run("solve", "--game", "freecell", "--nodes", 1, number).stdout


@pytest.mark.parametrize(("proved", "remark"), [(True, "is proved"), (False, "may exist")])
def test_the_shortest_win_says_whether_it_is_proved(monkeypatch, proved, remark):
    def solved(_position, budget):
        return replace(win, shortest=proved and budget.shortest)

    win = kabal.solve(kabal.deal("klondike", 5))
    monkeypatch.setattr(answers, "solve_position", solved)
    assert objects(run("solve", "--shortest", "--json", 5))[0]["shortest"] is proved
    assert remark in run("solve", "--shortest", 5).stdout.splitlines()[2]
    assert "shortest" not in run("solve", "--json", 5).stdout


@pytest.mark.parametrize(
    "moves", ["draw draw t6-t1", "Draw x2, T6 - T1", '["draw","draw","t6-t1"]']
)
def test_moves_played_first(moves):
    (found,) = objects(run("solve", "--json", "--after", moves, 79))
    assert kabal.deal("klondike", 79).play("draw", "draw", "t6-t1", *found["moves"]).is_won


def test_moves_given_in_several_options_are_all_played():
    (found,) = objects(run("solve", "--json", "--after", "t6-t1", "--after", "draw", 79))
    assert kabal.deal("klondike", 79).play("t6-t1", "draw", *found["moves"]).is_won


def test_several_files_are_named_whatever_the_outputs_encoding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.txt", "мой.txt"):
        (tmp_path / name).write_text("5")
    output = CliRunner(charset="cp1252").invoke(app, ["solve", "mine.txt", "мой.txt"]).stdout
    assert [line.partition(":")[0] for line in output.splitlines() if line[0] != " "] == [
        "mine.txt, line 1, deal 5",
        r"\u043c\u043e\u0439.txt, line 1, deal 5",
    ]


def test_a_move_that_cannot_be_played_first_spoils_only_its_deal():
    result = run("solve", "--json", "--after", "draw t6-t1", 1, 79)
    assert ([each["deal"] for each in objects(result)], result.exit_code) == ([79], 1)
    assert "deal 1: Move 2, t6-t1, cannot be played. " in result.stderr


def test_a_game_that_is_won_already_needs_no_moves():
    win = " ".join(objects(run("solve", "--json", 79))[0]["moves"])
    (found,) = objects(run("solve", "--json", "--after", win, 79))
    assert (found["verdict"], found["moves"]) == ("winnable", [])


def test_files_of_positions_tell_their_games(tmp_path):
    games = kabal.deal("freecell", 1).play("t1-c2"), kabal.deal("klondike", 79).play("t6-t1")
    paths = [tmp_path / "one.txt", tmp_path / "notes.txt", tmp_path / "two.json"]
    texts = as_pysol(games[0].position), "Dear diary,\n" * 9, as_solvitaire(games[1].position)
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    result = run("solve", "--json", *paths)
    for game, found, path in zip(games, objects(result), paths[::2], strict=True):
        assert (found["file"], found["variant"]) == (str(path), game.position.rules.key)
        assert game.play(*found["moves"]).is_won
    assert result.stderr.startswith(f"kabal: {paths[1]}: This is neither a list")
    assert (result.stderr.count("\n"), result.exit_code) == (1, 1)
    assert run("solve", "-", given=texts[0]).stdout.startswith("Standard input: winnable in")
    (played,) = objects(run("autoplay", "--json", paths[2]))
    assert games[1].play(*played["moves"]).is_won == played["won"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["6D ?? QD"], "Every card must be known"),
        (["6D", "xx", "QD"], "Every card must be known"),
        (["6D __ QD"], "Every card must be known"),
        (["6D \x1b[32m7H\0 QD"], r"“\x1b[32m7H\x00” is not a card"),
        (["6D ZZ QD"], "“ZZ” is not a card"),
        (["6D"], "not 52"),
        (["6D7HQD"], "“6D7HQD” is not a card"),
        (["1.5"], "A deal number is a whole number"),
        (["011" * 51 + "141"], "Card 52 of these 156 digits, “141”"),
    ],
)
def test_a_deal_with_a_mistake_is_not_taken_for_a_file(arguments, cause):
    result = run("solve", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_file_as_people_save_it(tmp_path):
    messy = CARDS.lower().replace("t", "10").replace(" ", ", ")
    path = tmp_path / "deals.txt"
    path.write_bytes(f"\ufeff# My deals\r\n\r\n{messy} \r\n #5\r\n{CARDS}".encode())
    found = objects(run("solve", "--json", path))
    assert [each["line"] for each in found] == [3, 4, 5]
    assert found[0]["moves"] == found[1]["moves"] == found[2]["moves"] != []


@pytest.mark.parametrize(
    ("line", "deals"),
    [
        *((comment, []) for comment in ("# 2026", "#2026 was good", "#2025-2026", "#", " # 1-3")),
        *((five, ["5"]) for five in ("5 #easy", "5#easy", "5\t# 6", "5 #6")),
        ("#2026", ["#2026"]),
        ("#5 # easy", ["#5"]),
        *((span, ["4", "5"]) for span in ("4-5", "4 – 5 #two", "#4-#5", "4..#5 # two")),
    ],
)
def test_comments_and_ranges_in_a_file(tmp_path, line, deals):
    (path := tmp_path / "deals.txt").write_text(f"{line}\r9", encoding="utf-8")
    entries = sources.read_entries([str(path)])
    assert [entry.text for entry in entries.each] == [*deals, "9"]
    assert entries.total == len(deals) + 1


def test_a_range_in_a_file_names_each_deal_and_a_bad_one_its_line():
    result = run("solve", "--json", "-", given="9-3\n4-5\n")
    assert [(each["line"], each["deal"]) for each in objects(result)] == [(2, 4), (2, 5)]
    assert "line 1: The range 9-3 runs backwards" in result.stderr


@pytest.mark.parametrize("filler", ["5\n", "55"])
def test_a_large_file_needs_little_memory(tmp_path, monkeypatch, filler):
    monkeypatch.setattr(sources, "_MOST_LINES_COUNTED", 100)
    (path := tmp_path / "deals.txt").write_text("5\n" + filler * 15_000_000)
    kabal.solve(kabal.deal("klondike", 5))
    tracemalloc.start()
    try:
        assert next(iter(sources.read_entries([str(path)]).each)).text == "5"
        with path.open() as file:
            solutions = kabal.solve_many(file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 15_000_000
    assert next(solutions).verdict == "winnable"


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_a_closed_standard_input_gets_one_line():
    command = ["sh", "-c", '"$0" -m kabal solve - <&-', sys.executable]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.stderr == "kabal: cannot read standard input, which is closed.\n"
    assert result.returncode == 2


def test_cards_and_ranges_as_arguments():
    found = objects(run("solve", "--json", "#4-#5", CARDS.replace(" ", " ,  ")))
    assert (found[1]["deal"], found[2]["argument"]) == (5, 2)
    assert found[1]["moves"] == found[2]["moves"] != []


def test_a_bad_line_is_named_and_the_others_are_solved():
    result = run("solve", "--json", "-", given=f"5\n{CARDS[3:]}\nAS ZZ\n6\n")
    assert [each["line"] for each in objects(result)] == [1, 4]
    assert f"line 2: The deal has 51 cards, not 52: it lacks {CARDS[:2]}." in result.stderr
    assert "line 3: “ZZ” is not a card" in result.stderr
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["no such file"], None, "cannot read no such file"),
        (["6D.txt"], None, "there is no such file"),
        (["Free Cell", 1], None, "write --game freecell"),
        (["--after", "draw up", 1], None, "--after: “up” is not a move"),
        (["--after", "draw", "w-t1", 1], None, "w-t1 is a move. Put moves in quotes"),
        (["https://example.org/klondike?game=1"], None, "other cards for the same number"),
        (["-"], "5\n".encode("utf-16"), "standard input is not UTF-8"),
        (["9-3"], None, "runs backwards"),
        (["0"], None, "from 1 to"),
        (["9" * 300], None, "from 1 to"),
        (["-"], "\n\n", "no deals"),
        (["-"], "5".encode("utf-16"), "not UTF-8"),
        (["-"], "5\n" * 100, "larger than the limit"),
        (["--draw", 2, 1], None, "one of 1, 3"),
        (["--game", "golf", 1], None, "no game called"),
        (["--seconds", 0, 1], None, "more than 0"),
    ],
)
def test_refusals_name_the_cause(monkeypatch, arguments, given, cause):
    monkeypatch.setattr(sources, "MOST_INPUT_BYTES", 100)
    result = run("solve", *arguments, given=given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_survey():
    [found] = objects(run("survey", "--draw", 3, "--nodes", 500, "--json", "1-40"))
    assert found["winnable"] + found["unwinnable"] + found["unknown"] == found["deals"] == 40
    assert found["interval"][0] < found["share"][0] < found["share"][1] < found["interval"][1]
    assert "Winnable share: 100.000 %" in run("survey", 5).stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
def test_ctrl_c_stops_every_worker_and_keeps_the_answers_so_far():
    command = [sys.executable, "-m", "kabal", "solve", "--json", "--jobs", "2", "1-99999999"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        assert json.loads(process.stdout.readline())["deal"] == 1
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == deal_input.INTERRUPTED
    assert errors.endswith("kabal: stopped.\n")
    assert "Traceback" not in errors
    _, alive = psutil.wait_procs(workers, timeout=3)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
def test_ctrl_c_is_quiet_while_the_workers_start():
    command = [sys.executable, "-m", "kabal", "survey", "--jobs", "2", "1-99999999"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        # One child is multiprocessing's own, and with a single core there are none.
        deadline = time.monotonic() + 40
        while len(psutil.Process(process.pid).children()) < 2 and time.monotonic() < deadline:
            time.sleep(0.02)
        time.sleep(0.15)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == deal_input.INTERRUPTED
    assert "Traceback" not in errors


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals to raise")
def test_a_first_survey_explains_its_wait_though_the_search_is_compiled(monkeypatch):
    assert "Compiling" not in run("survey", 1).stderr
    monkeypatch.setattr(kernel_cache, "is_ready", lambda folder, _: "survey" not in folder.name)
    assert "Compiling" in run("survey", 1).stderr
    assert "Compiling" not in run("solve", 1).stderr


def test_ctrl_c_stops_a_compiler_that_swallows_exceptions():
    code = """
import contextlib, signal
from kabal.cli import deal_input, main

def compiler(rules):
    with contextlib.suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)

deal_input.searcher = compiler
main()
"""
    command = [sys.executable, "-c", code, "solve", "1"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (deal_input.INTERRUPTED, "")
    assert result.stderr.endswith("kabal: stopped.\n")


def test_autoplay_prints_moves_that_can_be_played():
    result = run("autoplay", "--draw", 3, "--json", "2", "5")
    for found in objects(result):
        assert found.keys() >= {"won", "moves", "ms"}
        assert len(found["reasons"]) == len(found["moves"])
        assert (
            kabal.deal("klondike", found["deal"], draw=3).play(*found["moves"]).is_won
            == found["won"]
        )
    reasons = " ".join(reason for found in objects(result) for reason in found["reasons"])
    assert any(f"10{suit}" in reasons for suit in "♣♦♥♠")
    assert "of 2" in result.stderr


def test_autoplay_sums_up_the_games_played_despite_a_bad_line():
    result = run("autoplay", "--draw", 3, "-", given="2\nAS ZZ\n")
    assert result.exit_code == 1
    assert "Won 0 of 1 (0.0 %)" in result.stderr
