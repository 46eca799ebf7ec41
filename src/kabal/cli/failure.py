"""How a command gives up."""

from typing import NoReturn

import typer


def fail(message: str, status: int = 1) -> NoReturn:
    """Say what is wrong on standard error, and exit."""
    typer.echo(f"kabal: {message}", err=True)
    raise typer.Exit(status)
