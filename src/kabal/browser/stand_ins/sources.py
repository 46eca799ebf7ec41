"""`kabal.locale.sources` on a device, which has Babel's answers and no Babel."""

import json
from functools import partial
from importlib.resources import files


def _read(kind: str, language: str) -> object:
    return json.loads((files("kabal.locale") / f"{language}-{kind}.json").read_bytes())


read_messages = partial(_read, "messages")
read_plurals = partial(_read, "plurals")
read_formats = partial(_read, "formats")
