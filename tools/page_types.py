"""Writes the page's JSDoc types from the Python ones: `python -m tools.page_types`."""

import json
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from kabal.app.coaching import Step
from kabal.app.daily import Calendar
from kabal.app.exercises import forms
from kabal.app.hinting import Hint, Outlook
from kabal.app.practice import Judgement
from kabal.app.replies import Message, Reply
from kabal.app.requests import Batch
from kabal.app.reviewing import Review
from kabal.app.sharing import Origin
from kabal.app.vegas import RunningTotal
from kabal.app.victory import Victory
from kabal.coach.jobs import WayBack
from kabal.page.plans import VariantPlan
from kabal.play.commands import Command
from kabal.solver.budget import Verdict

FILE = Path(__file__).parents[1] / "src/kabal/page/static/js/common/types.js"

RECEIVED: list[type] = [Reply, Step, Hint, Outlook, WayBack, Review, VariantPlan, Judgement]
RECEIVED += [forms.ChosenPuzzle, forms.Course, forms.Answer, RunningTotal, Victory, Calendar]
RECEIVED += [Origin]
SENT: list[type] = [Batch]
"""In these, a field with a default may be left out."""
ALIASES: dict[str, Any] = {"Command": Command, "Verdict": Verdict}

_HEADING = "/** Written by `python -m tools.page_types` from the Python types. Do not edit. */"
# A message is in the player's words by the time that it reaches the page.
_PLAIN = {str: "string", Message: "string", bool: "boolean", NoneType: "null"}
_PLAIN |= {int: "number", float: "number"}


def page_types() -> str:
    """Return the text of the file."""
    blocks: dict[type, str] = {}
    for roots, is_sent in ((RECEIVED, False), (SENT, True)):
        classes = roots.copy()
        for each in classes:
            if each not in blocks:
                blocks[each] = _typedef(each, classes, is_sent=is_sent)
    names = [each.__name__ for each in blocks]
    assert len(set(names)) == len(names), f"two types have one name: {sorted(names)}"
    aliases = [f"/** @typedef {{{_union(hint, [])}}} {name} */" for name, hint in ALIASES.items()]
    return "\n\n".join([_HEADING, *blocks.values(), *aliases, "export {};\n"])


def _typedef(kind: type, met: list[type], *, is_sent: bool) -> str:
    declared = fields(kind) if is_dataclass(kind) else ()
    optional = {field.name for field in declared if is_sent and field.default is not MISSING}
    hints = get_type_hints(kind)
    lines = [f"@typedef {{object}} {kind.__name__}"]
    for name in hints:
        spelled = f"[{name}]" if name in optional else name
        lines.append(f"@property {{{_spell(hints[name], met)}}} {spelled}")
    return "\n * ".join(["/**", *lines]) + "\n */"


def _spell(hint: Any, met: list[type]) -> str:  # noqa: ANN401
    """Spell a type, and note the classes that it names."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _PLAIN:
        return _PLAIN[hint]
    if origin in {Literal, Union, UnionType}:
        return _union(hint, met)
    if origin is dict:
        return f"Record<{_spell(parts[0], met)}, {_spell(parts[1], met)}>"
    if origin is tuple and parts[-1] is not ...:
        return f"[{', '.join(_spell(part, met) for part in parts)}]"
    if origin in {list, tuple}:
        return f"Array<{_spell(parts[0], met)}>"
    met.append(hint)
    return str(hint.__name__)


def _union(hint: Any, met: list[type]) -> str:  # noqa: ANN401
    if get_origin(hint) is Literal:
        return " | ".join(map(json.dumps, get_args(hint)))
    return " | ".join(_spell(part, met) for part in get_args(hint))


if __name__ == "__main__":
    FILE.write_text(page_types(), "utf-8", newline="\n")
