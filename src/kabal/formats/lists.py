"""Takes a file apart into its deals: one on each line, or else the whole of it as one."""

import re
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from kabal.engine.cards import is_card_like, split_words
from kabal.engine.deals import check_deal_number, parse_deal_number
from kabal.engine.errors import DealError
from kabal.formats import digits, solvitaire
from kabal.formats.board import LONGEST_BOARD

CHUNK_SIZE = 1 << 20

_NUMBER = r"[0-9][0-9,_]*"
_TO = r"\s*(?:-|–|\.\.)\s*"
_RANGE = re.compile(rf"(#?{_NUMBER})(?:{_TO}(#?{_NUMBER}))?")
# A # begins a comment, unless it is the sign of a number, as in "#5" and "#5-#9".
_DEALS_WITH_SIGNS = re.compile(rf"(?:#?{_NUMBER}{_TO}#{_NUMBER}|#[0-9][0-9\s,._']*+)(?=\s*(?:#|$))")
# Nor does the ## that stands for a hidden card, with a column's few cards after it.
_HIDDEN_CARD = re.compile(r"(?<!\S)##(?:\s+(?:10|[2-9ATJQK])[CDHS]){1,13}(?:$|\s+##)")
# A heading such as [deals] is not one.
_JSON_OPENING = re.compile(r"\{|\[\s*(?:\{|$)")
# What comes along when a file is copied from source code or from a chat.
_ASIDES = ("//", "```")
# More than any column or half a deal.
_FEWEST_CARDS = 40


def deal_range(text: str) -> range | None:
    """Read ``1-100`` or ``7``. Returns None for other text, and raises at a bad range."""
    if (match := _RANGE.fullmatch(text)) is None:
        return None
    first, last = parse_deal_number(match[1]), parse_deal_number(match[2] or match[1])
    check_deal_number(first)
    check_deal_number(last)
    if first > last:
        raise DealError("The range {first}-{last} runs backwards.", first=first, last=last)
    return range(first, last + 1)


class DealFile:
    """A copy of a text, on disk if it is large, that can be read again after its source is gone."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._copy = SpooledTemporaryFile(  # noqa: SIM115 - closed with this object
            CHUNK_SIZE, "w+", encoding="utf-8", errors="surrogatepass", newline=""
        )
        weakref.finalize(self, self._copy.close)
        for chunk in chunks:
            self._copy.write(chunk)

    def __iter__(self) -> Iterator[tuple[int, str | range]]:
        """Yield each deal or range, and the number of its line. What is no list comes whole."""
        self._copy.seek(0)
        head = self._copy.read(LONGEST_BOARD + 2).removeprefix("\ufeff")
        if not _is_list([text for _, text in _contents(head.splitlines())]):
            yield 1, _blanked_comments(head)
            return
        for number, text in _contents(self._lines()):
            yield number, _range_or_text(text)

    def deals(self) -> Iterator[int | str]:
        """Yield each deal, with the ranges taken apart."""
        for _, deals in self:
            yield from [deals] if isinstance(deals, str) else deals

    def _lines(self) -> Iterator[str]:
        self._copy.seek(0)
        while line := self._copy.readline(CHUNK_SIZE):
            yield from line.splitlines()
            # The start of an endless line is enough to refuse it.
            while len(line) == CHUNK_SIZE and line[-1] not in "\r\n":
                line = self._copy.readline(CHUNK_SIZE)


def without_comment(line: str, *, signs: bool = True) -> str:
    """Cut a line's comment off. Without `signs`, a line such as ``#5`` is a comment too."""
    if line.startswith(_ASIDES):
        return ""
    if "#" not in line or solvitaire.is_json(line) or _HIDDEN_CARD.search(line):
        return line
    signed = _DEALS_WITH_SIGNS.match(line) if signs else None
    return (signed[0] if signed else line.partition("#")[0]).rstrip()


def _contents(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if text := without_comment(line.removeprefix("\ufeff").strip()):
            yield number, text


def _blanked_comments(text: str) -> str:
    """JSON has no comments, but people put a title above it."""
    lines = text.splitlines()
    blanked = "\n".join("" if line.lstrip().startswith(("#", *_ASIDES)) else line for line in lines)
    return blanked if solvitaire.is_json(blanked) else text


def _is_list(lines: list[str]) -> bool:
    """Whether a fair part of the lines are deals, so that the rest are mistakes in a list."""
    if len(lines) < 2:
        return True
    if _JSON_OPENING.match(lines[0]) and not _is_deal(lines[0]):
        return False
    return 5 * sum(map(_is_deal, lines)) >= len(lines)


def _is_deal(line: str) -> bool:
    if digits.is_deal(line) or (line[0] + line[-1] == "{}" and solvitaire.COLUMNS in line):
        return True
    if re.fullmatch(r"[0-9]+(-[0-9]+)?", line):
        return True
    with suppress(DealError):
        return bool(deal_range(line) or parse_deal_number(line))
    words = split_words(line)
    return len(words) >= _FEWEST_CARDS and all(map(is_card_like, words))


def _range_or_text(text: str) -> str | range:
    if (match := _RANGE.fullmatch(text)) and match[2]:
        with suppress(DealError):
            return deal_range(text) or text
    return text
