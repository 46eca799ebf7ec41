"""Reads a text with a deal, a range of deals or a comment on each line."""

import re
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from kabal.engine.deals import check_deal_number, parse_deal_number
from kabal.engine.errors import DealError

CHUNK_SIZE = 1 << 20

_NUMBER = r"[0-9][0-9,_]*"
_TO = r"\s*(?:-|–|\.\.)\s*"
_RANGE = re.compile(rf"(#?{_NUMBER})(?:{_TO}(#?{_NUMBER}))?")
# A # begins a comment, unless it is the sign of a number, as in "#5" and "#5-#9".
_DEALS_WITH_SIGNS = re.compile(rf"(?:#?{_NUMBER}{_TO}#{_NUMBER}|#[0-9][0-9\s,._']*+)(?=\s*(?:#|$))")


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
        """Yield the number and the content of each line that is neither blank nor a comment."""
        for number, line in enumerate(self._lines(), 1):
            if text := _without_comment(line.removeprefix("\ufeff").strip()):
                yield number, _range_or_text(text)

    def _lines(self) -> Iterator[str]:
        self._copy.seek(0)
        while line := self._copy.readline(CHUNK_SIZE):
            yield from line.splitlines()
            # The start of an endless line is enough to refuse it.
            while len(line) == CHUNK_SIZE and line[-1] not in "\r\n":
                line = self._copy.readline(CHUNK_SIZE)


def _without_comment(line: str) -> str:
    signed = _DEALS_WITH_SIGNS.match(line)
    return (signed[0] if signed else line.partition("#")[0]).rstrip()


def _range_or_text(text: str) -> str | range:
    if (match := _RANGE.fullmatch(text)) and match[2]:
        with suppress(DealError):
            return deal_range(text) or text
    return text
