"""The `kabal` command. Each subcommand imports what it needs only when it runs."""

import typer

from kabal.cli.autoplay import autoplay
from kabal.cli.build import build
from kabal.cli.serve import serve
from kabal.cli.solve import solve, survey

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (serve, build, solve, survey, autoplay):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _play(context: typer.Context) -> None:
    """Patience in your browser. With no command, start the game and open it."""
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    """Run the command line."""
    app(prog_name="kabal")
