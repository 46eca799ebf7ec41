"""`kabal build`."""

from pathlib import Path
from typing import Annotated

import typer

from kabal.cli.failure import fail


def build(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="Also write the game here, as a static site."),
    ] = None,
) -> None:
    """Build what a device needs to play with no connection. Needs npm."""
    from rich.console import Console

    from kabal.browser.build import build_bundle
    from kabal.browser.bundle import BuildError
    from kabal.browser.static_site import build_site

    try:
        with Console(stderr=True).status("Building. The first time takes a few minutes."):
            if folder is None:
                build_bundle()
            else:
                build_site(folder.expanduser())
    except BuildError as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot write the files: {error}")
    if folder is None:
        typer.echo("Built. From its next start, `kabal serve` lets devices play offline.")
    else:
        typer.echo(f"The game is in {folder}. Put it on any web host that has HTTPS.")
