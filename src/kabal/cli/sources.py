"""The deals that a command's arguments name: numbers, cards, files and standard input."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import typer

from kabal.cli.failure import fail
from kabal.engine.cards import is_card_like, split_words
from kabal.engine.errors import KabalError, quoted
from kabal.engine.notation import Move
from kabal.formats import digits, is_board
from kabal.formats.lists import CHUNK_SIZE, DealFile, deal_range
from kabal.games import rules_for

MOST_INPUT_BYTES = 256 << 20
# Counting more for the progress bar would hold up the first answer.
_MOST_LINES_COUNTED = 200_000
_LONGEST_NAME = 200


class Entry(NamedTuple):
    """A deal as it was given, and where: ``line`` or ``argument`` 3, or ``deal`` 1234."""

    kind: str
    number: int
    text: str
    in_range: bool = False
    file: str = ""
    """Given where the line alone would not tell the deal from the others."""
    is_whole_file: bool = False

    @property
    def fields(self) -> dict[str, int | str]:
        """What tells this deal from the others in JSON."""
        deal = {"deal": int(self.text)} if self.in_range else {}
        return {self.kind: self.number, **deal, **({"file": self.file} if self.file else {})}

    @property
    def place(self) -> str:
        """Where to look for a mistake."""
        if self.is_whole_file:
            return self.file or "standard input"
        return (f"{self.file}, " if self.file else "") + f"{self.kind} {self.number}"

    def __str__(self) -> str:
        if self.is_whole_file:
            return self.file or "Standard input"
        is_numbered = self.kind == "line" and self.text.isdecimal() and len(self.text) <= 20
        place = self.place if self.file else self.place.capitalize()
        return f"{place}, deal {self.text}" if is_numbered else place


class Entries(NamedTuple):
    """Deals that are made as they are needed, and how many there will be, if that is known."""

    each: Iterable[Entry]
    total: int | None
    firsts: list[Entry]
    """The first of each argument."""


def read_entries(sources: list[str]) -> Entries:
    """Return the deals that the arguments name."""
    if all(is_card_like(source.strip(",;")) and not _is_file(source) for source in sources):
        sources = [" ".join(sources)]  # One deal, typed without quotes.
    names_files = sum(map(_is_file, sources)) > 1
    parts = [
        _entries(place, each, names_files=names_files) for place, each in enumerate(sources, 1)
    ]
    if not (firsts := [first for part in parts for first in part.firsts]):
        fail("there are no deals in the input.", 2)
    totals = [part.total for part in parts]
    total = None if None in totals else sum(filter(None, totals))
    return Entries(chain.from_iterable(part.each for part in parts), total, firsts)


def _entries(place: int, source: str, *, names_files: bool) -> Entries:
    if not _is_file(source) and source != "-":
        if not digits.is_deal(source) and (numbers := _numbers(source)):
            return _with_first((Entry("deal", each, str(each)) for each in numbers), len(numbers))
        if _is_meant_as_a_deal(source):
            return _with_first(iter([Entry("argument", place, source)]), 1)
    try:
        file = DealFile(codecs.iterdecode(_chunks(source), "utf-8"))
    except UnicodeDecodeError:
        fail(f"{_name(source)} is not UTF-8 text. Save it as UTF-8 and try again.", 2)
    counted = islice(file, _MOST_LINES_COUNTED)
    sizes = [1 if isinstance(deals, str) else len(deals) for _, deals in counted]
    total = sum(sizes) if len(sizes) < _MOST_LINES_COUNTED else None
    name = "" if source == "-" else source
    if total == 1 and is_board((only := next(_lines(file, name))).text):
        return _with_first(iter([only._replace(is_whole_file=True)]), 1)
    return _with_first(_lines(file, name if names_files else ""), total)


def _with_first(each: Iterator[Entry], total: int | None) -> Entries:
    first = list(islice(each, 1))
    return Entries(chain(first, each), total, first)


def _is_file(source: str) -> bool:
    return os.path.isfile(source)  # noqa: PTH113 - pathlib raises at a long name


def _is_meant_as_a_deal(text: str) -> bool:
    """Whether it is cards, a number or a position, mistakes and all, and not a file's name."""
    words = split_words(text)
    is_cards = 2 * sum(map(is_card_like, words)) >= len(words) > 0
    is_run_together = all(map(is_card_like, re.findall(r"10.|..?", text))) and bool(text)
    is_number = re.fullmatch(r"[-#\s,._'?]*\d[-#\d\s,._'?]*", text)
    is_position = is_board(text) and not text.startswith("[")
    return is_cards or is_run_together or bool(is_number) or is_position


def _numbers(source: str) -> range | None:
    try:
        return deal_range(source.strip())
    except KabalError as error:
        fail(str(error), 2)


def _chunks(source: str) -> Iterator[bytes]:
    if source == "-" and not sys.stdin:
        fail("cannot read standard input, which is closed.", 2)
    if source == "-" and sys.stdin.isatty():
        typer.echo("Type a deal on each line, until Ctrl-D (Ctrl-Z on Windows).", err=True)
    size = 0
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            # A short read is the end. At a terminal, another would wait for a second Ctrl-D.
            while size % CHUNK_SIZE == 0 and (chunk := file.read(CHUNK_SIZE)):
                if (size := size + len(chunk)) > MOST_INPUT_BYTES:
                    limit = MOST_INPUT_BYTES >> 20
                    fail(f"{_name(source)} is larger than the limit of {limit} MB.", 2)
                yield chunk
    except OSError as error:
        if source != "-" and not os.path.lexists(source):
            fail(_neither_file_nor_deal(source), 2)
        fail(f"cannot read {_name(source)}: {error.strerror}", 2)


def _name(source: str) -> str:
    return "standard input" if source == "-" else source


def _neither_file_nor_deal(source: str) -> str:
    with suppress(KabalError):
        return f"to choose the game, write --game {rules_for(source).game}."
    with suppress(KabalError):
        return f'{Move.parse(source)} is a move. Put moves in quotes: --after "t6-t1 draw".'
    if "://" in source:
        return (
            "cannot read a link. Give the deal's cards or its file, or its number if it is "
            "Kabal's: other programs deal other cards for the same number."
        )
    name = quoted(source, _LONGEST_NAME)
    return f"cannot read {name}: there is no such file, and it is not a deal's number or cards."


def _lines(file: DealFile, name: str) -> Iterator[Entry]:
    for number, deals in file:
        if isinstance(deals, str):
            yield Entry("line", number, deals, file=name)
        else:
            yield from (
                Entry("line", number, str(deal), in_range=True, file=name) for deal in deals
            )
