"""What the benchmarks share: the command line and the table of figures."""

import argparse
import os
import platform
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import psutil

import kabal
from kabal.engine.rules import Rules
from kabal.games import strict_rules


class Figure(NamedTuple):
    """A measurement, and the target that it is held to, if any."""

    name: str
    value: float
    unit: str
    target: float | None = None
    bound: Literal["at most", "at least"] = "at most"

    @property
    def is_met(self) -> bool:
        """Whether the value is on the right side of the target."""
        if self.target is None:
            return True
        return self.value <= self.target if self.bound == "at most" else self.value >= self.target

    def __str__(self) -> str:
        measured = f"  {self.name:<50}{round(self.value, 2):>8g} {self.unit:<8}"
        if self.target is None:
            return measured.rstrip()
        target = f"{self.bound} {self.target:g}"
        return f"{measured}{target:<14}{'met' if self.is_met else 'MISSED'}"


def run(description: str | None, measure: Callable[[str], Iterable[Figure]]) -> None:
    """Show the figures of each game asked for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--game", action="append", type=str.lower, choices=kabal.GAMES, help="default: every game"
    )
    games = parser.parse_args().game or kabal.GAMES
    show((game, measure(game)) for game in games)


def run_variants(description: str | None, measure: Callable[[Rules], Iterable[Figure]]) -> None:
    """Show the figures of each variant asked for, by its key or by its game."""
    parser = argparse.ArgumentParser(description=description)
    names = sorted({name for rules in strict_rules() for name in (rules.game, rules.key)})
    parser.add_argument(
        "--game", "--variant", action="append", type=str.lower, choices=names, help="default: all"
    )
    asked = set(parser.parse_args().game or names)
    show((rules.key, measure(rules)) for rules in strict_rules() if {rules.game, rules.key} & asked)


def show(sections: Iterable[tuple[str, Iterable[Figure]]]) -> None:
    """Print figures under their headings, and exit with 1 if a target is missed."""
    print(
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, "
        f"{os.cpu_count()} cores, {psutil.cpu_percent(interval=1):.0f}% busy before the run"
    )
    all_met = True
    for heading, figures in sections:
        print(heading)
        for figure in figures:
            print(figure, flush=True)
            all_met &= figure.is_met
    raise SystemExit(0 if all_met else 1)
