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
    is_switch: bool = False
    """It is off unless it is given, and the game's other options decide its value."""
    note: str = ""
    when_off: str = ""
    """Names the rule that a switch lifts, if that is all it does."""


@dataclass(frozen=True, slots=True)
class GameKind:
    """A game, such as Spider."""

    title: str
    variants: tuple[Rules, ...]
    """The first is the default."""
    options: tuple[Option, ...] = ()
    vegas: tuple[Rules, ...] = ()
    """The variants that can be played with Vegas scoring."""
    numbered_by: str = ""
    """Whose deal numbers it follows, if not Kabal's own."""

    @property
    def switches(self) -> list[str]:
        """The names of the options that are off unless they are given."""
        return [option.name for option in self.options if option.is_switch]

    def choices_in(self, rules: Rules) -> list[str]:
        """Name what tells a variant from the others, such as "Draw one" and "One pass"."""
        names = {option.name: option.choices for option in self.options}
        return [names[option][value][1] for option, value in rules.settings]
