"""Mines the puzzles of each variant that has none yet. What is listed is never changed."""

import argparse
import gc
import sys
import time
from collections import Counter
from pathlib import Path

from kabal.engine.shuffle import shuffled
from kabal.games import variant
from kabal.puzzles.collection import daily_file, entries, puzzle_file
from kabal.puzzles.puzzle import GRADES
from tools.puzzles.fitness import UnfitError
from tools.puzzles.mining import RECIPES, mine
from tools.puzzles.proving import check

_GRADES_FROM_MONDAY = (1, 2, 2, 3, 3, 4, 5)
_MOST_WEEKS = 104


def add_puzzles(key: str) -> int:
    """Add a variant's puzzles to the end of its game's file, and count them."""
    rules = variant(key)
    found = sorted(mine(rules, RECIPES[key]), key=lambda entry: (entry.theme, entry.grade))
    with Path(str(puzzle_file(rules.game))).open("a", encoding="ascii", newline="\n") as file:
        file.writelines("\t".join(map(str, entry[1:])) + "\n" for entry in found)
    entries.cache_clear()
    return len(found)


def write_daily_list() -> None:
    """Choose whole weeks of different puzzles, each week growing harder from Monday on."""
    left = {
        grade: shuffled([each.id for each in entries().values() if each.grade == grade], grade)
        for grade in GRADES
    }
    weeks = min(_MOST_WEEKS, *(len(left[n]) // _GRADES_FROM_MONDAY.count(n) for n in GRADES))
    lines = ["\t".join(left[n].pop() for n in _GRADES_FROM_MONDAY) + "\n" for _ in range(weeks)]
    Path(str(daily_file())).write_text("".join(lines), "ascii", newline="\n")


def check_all() -> int:
    """Prove every listed puzzle again, and count those that fail."""
    failures = 0
    for entry in entries().values():
        try:
            check(entry.unpacked())
        except UnfitError as error:
            failures += 1
            print(f"{entry.id}: {error}", flush=True)
    print(f"{len(entries()) - failures} of {len(entries())} proved")
    return failures


def print_counts() -> None:
    """Tabulate the puzzles by game, theme and grade."""
    rows: dict[tuple[str, str], Counter[int]] = {}
    for entry in entries().values():
        rows.setdefault((variant(entry.variant).game, entry.theme), Counter())[entry.grade] += 1
    rows["all", ""] = sum(rows.values(), Counter[int]())
    for names, counts in rows.items():
        print("", *names, *(counts[grade] for grade in GRADES), counts.total(), "", sep=" | ")


def main() -> None:
    """Mine or check, as the command line says."""
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--check", action="store_true", help="prove the listed puzzles again")
    # The searches make many small objects, and collecting them often takes a third of the time.
    gc.set_threshold(200_000)
    if parser.parse_args().check:
        sys.exit(1 if check_all() else 0)
    listed = {entry.variant for entry in entries().values()}
    for key in RECIPES:
        if key not in listed:
            started = time.process_time()
            print(f"{key}: {add_puzzles(key)} in {time.process_time() - started:.0f} s", flush=True)
    if not daily_file().is_file():
        write_daily_list()
    print_counts()


if __name__ == "__main__":
    main()
