"""Errors whose message a player can read, in English or translated."""

_LONGEST_QUOTE = 24


def N_(message: str) -> str:  # noqa: N802 - gettext's name for "translate this later"
    """Mark a message for translation."""
    return message


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Shorten someone's input so that it fits in a message."""
    short = text if len(text) <= longest else text[:longest] + "…"
    # JSON can carry half a surrogate pair, which no answer could be encoded with.
    return short.encode(errors="replace").decode()


class KabalError(ValueError):
    """Input that Kabal refuses. The template and its values stay apart for translation."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class NotationError(KabalError):
    """Text that does not spell a card or a move."""


class DealError(KabalError):
    """A game, option, deal number or list of cards that cannot be dealt."""


class IllegalMoveError(KabalError):
    """A well-formed move that the rules do not allow here."""
