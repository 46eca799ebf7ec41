"""What a page's script needs along with it: the modules it imports, and their translations."""

import posixpath
import re
from functools import cache
from importlib.resources import files

from kabal.locale.translations import messages

_IMPORT = re.compile(r'^(?:import|}).* "(\..+)";$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')
_MESSAGE = re.compile(r'\b(?:_|ngettext)\(\s*"([^"]+)"')


@cache
def modules_under(entry: str, *, late_too: bool = False) -> list[str]:
    """List what a script imports, at any depth, so that the browser can fetch it all at once."""
    found = [entry]
    for module in found:
        imports = _IMPORT.findall(_source(module))
        imports += _LATE_IMPORT.findall(_source(module)) if late_too else []
        paths = (f"{module}/../{path}" for path in imports)
        found.extend(name for name in map(posixpath.normpath, paths) if name not in found)
    return found[1:]


@cache
def script_messages(language: str, entry: str) -> dict[str, str | dict[str, str]]:
    """Return the translations that a script and its modules use."""
    known, modules = messages(language), [entry, *modules_under(entry, late_too=True)]
    used = (message for module in modules for message in _MESSAGE.findall(_source(module)))
    return {message: known[message] for message in used if message in known}


def _source(module: str) -> str:
    return (files("kabal.page") / "static" / "js" / module).read_text("utf-8")
