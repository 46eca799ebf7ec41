"""How a command gives up."""

from typing import NoReturn

import typer


def complaint(message: str) -> str:
    r"""Say what is wrong, spelling out the characters that a terminal would hide or obey.

    >>> print(complaint("6D\u200b is not a card"))
    kabal: 6D\u200b is not a card
    """
    shown = (each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in message)
    return f"kabal: {''.join(shown)}"


def fail(message: str, status: int = 1) -> NoReturn:
    """Say what is wrong on standard error, and exit."""
    typer.echo(complaint(message), err=True)
    raise typer.Exit(status)
