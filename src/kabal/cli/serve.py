"""`kabal serve`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from kabal.cli.failure import fail
from kabal.cli.network import DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, lan_address, listen


def serve(
    *,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or the next that is free."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the game in the browser.")] = True,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on the same network play.")
    ] = False,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where games are kept. Default: your data folder.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="Keep games in this database instead.")
    ] = None,
) -> None:
    """Serve the game."""
    import uvicorn
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from kabal.store.database import connect, sqlite_url
    from kabal.web.app import create_app

    try:
        folder = (data_dir or user_data_path("kabal", appauthor=False)).expanduser()
        engine = connect(database or sqlite_url(folder))
    except CommandError:
        fail("the database was made by a newer Kabal. Upgrade to open it.")
    except (OSError, ImportError, ValueError, SQLAlchemyError) as error:
        fail(f"cannot open the database: {getattr(error, 'orig', error)}")
    try:
        listener = listen(EVERY_INTERFACE if lan else LOOPBACK, port)
    except OSError as error:
        fail(f"cannot listen on port {port}: {error.strerror}")

    server = uvicorn.Server(uvicorn.Config(create_app(engine), log_level="warning"))
    port = listener.getsockname()[1]
    address = f"http://{LOOPBACK}:{port}/"
    typer.echo(f"Kabal is at {address}  (Ctrl-C stops it)")
    if lan:
        _show_lan_address(port)
    if browser:
        # A text browser would hold the main thread until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
    engine.dispose()


def _show_lan_address(port: int | None) -> None:
    import segno

    host = lan_address()
    if host is None:
        typer.echo("This machine is on no network, so a phone cannot reach it.")
        return
    address = f"http://{host}:{port}/"
    typer.echo(f"On a phone on the same network, open {address} or scan:")
    segno.make_qr(address).terminal(compact=True)
