"""The languages. Each is a line here, and a folder of translations beside this file."""

import re
from typing import NamedTuple


class Language(NamedTuple):
    """What is known of a language apart from its translations."""

    name: str
    dates: str
    """The locale in which its dates are written."""
    also: tuple[str, ...] = ()
    """Other tags that ask for it."""


SOURCE_LANGUAGE = "en"
LANGUAGES = {
    "nb": Language("Norsk", "nb", also=("no", "nn")),
    "en": Language("English", "en-GB"),
}


def language_of(tag: str) -> str:
    """Reduce a language tag to its language, with every kind of Norwegian as bokmål."""
    plain = re.split(r"[-_]", tag.strip().lower())[0]
    return next((key for key, language in LANGUAGES.items() if plain in language.also), plain)


def preferred(accept_language: str) -> str:
    """Return the language of ours that a browser's header ranks highest, or else English."""
    ranked = []
    for entry in accept_language.split(","):
        tag, _, quality = entry.replace(" ", "").partition(";q=")
        # Qualities are decimals from 0 to 1, so they sort as text.
        if language_of(tag) in LANGUAGES and (quality or "1").strip("0."):
            ranked.append((quality.rstrip("0.") or "1", language_of(tag)))
    return max(ranked, key=lambda pair: pair[0], default=("", SOURCE_LANGUAGE))[1]
