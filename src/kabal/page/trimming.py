"""Makes scripts and styles lighter on their way to the browser."""

import re
from pathlib import Path

_AT_LINE_START = re.compile(rb"^[ \t]*(?:/\*(?s:.*?)\*/|//.*)?", re.MULTILINE)
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)

TRIMMED = (".js", ".css")


def trimmed(file: Path) -> bytes:
    """Drop the indents, and the comments that begin a line, and put imported styles in place.

    A script's lines stay, so that an error's line is true.
    """
    text = _AT_LINE_START.sub(lambda found: b"\n" * found[0].count(b"\n"), file.read_bytes())
    return _IMPORT.sub(lambda found: trimmed(file.with_name(found[1].decode())), text)
