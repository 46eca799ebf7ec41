"""What a game's folder says about it."""

from dataclasses import dataclass

from kabal.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Option:
    """A choice between variants. Its name is that of a link's parameter and of a setting."""

    name: str
    label: str
    choices: dict[int, tuple[str, str]]
    """Each value's name beside the label, and standing alone."""


@dataclass(frozen=True, slots=True)
class GameKind:
    """A game, such as Spider."""

    title: str
    variants: tuple[Rules, ...]
    """The first is the default."""
    options: tuple[Option, ...] = ()
