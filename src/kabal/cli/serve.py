"""`kabal serve`."""

import gc
import re
import threading
import webbrowser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from kabal.cli.failure import fail
from kabal.cli.network import DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, lan_address, listen

if TYPE_CHECKING:
    from sqlalchemy import Engine

_Hosting = partial(typer.Option, rich_help_panel="Hosting")


def serve(  # noqa: PLR0913 - one for each flag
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
    offline: Annotated[
        bool, typer.Option(help="Let devices play with no connection, after `kabal build`.")
    ] = True,
    database: Annotated[
        str | None, _Hosting(metavar="URL", help="Keep games in this database instead.")
    ] = None,
    workers: Annotated[int, _Hosting(min=1, max=64, help="Processes that serve.")] = 1,
    domain: Annotated[
        list[str] | None, _Hosting(metavar="NAME", help="A public name to answer to. May repeat.")
    ] = None,
    bind: Annotated[
        str | None, _Hosting(metavar="ADDRESS", help="Listen on this IPv4 address.")
    ] = None,
) -> None:
    """Serve the game."""
    # Importing makes no garbage, and looking for some would take a tenth of the start.
    gc.disable()
    from kabal.cli import running
    from kabal.server.http.site import Site

    gc.enable()
    running.start_logging()
    domains = frozenset(name for text in domain or [] for name in _domain_names(text))
    engine = _open(database, data_dir)
    host = bind or (EVERY_INTERFACE if lan else LOOPBACK)
    try:
        listener = listen(host, port)
    except OSError as error:
        fail(f"cannot listen on {host}, port {port or DEFAULT_PORT}: {error.strerror}")

    port = listener.getsockname()[1]
    address = f"http://{LOOPBACK if host == EVERY_INTERFACE else host}:{port}/"
    typer.echo(f"Kabal is at {address}  (Ctrl-C stops it)")
    site = Site(
        domains, lan_address() if lan else None, workers, _built_version() if offline else ""
    )
    if lan:
        _show_lan_address(site.lan_address, port)
    if browser:
        # A text browser would hold the main thread until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    running.run(engine, site, listener)


def _built_version() -> str:
    from kabal.browser.bundle import bundle_folder, current_version
    from kabal.browser.cache import mark_used

    folder = bundle_folder(current_version())
    if folder.is_dir():
        mark_used(folder)
        return current_version()
    typer.echo("To play offline too, run `kabal build` or `python run.py build`, and start again.")
    return ""


def _domain_names(text: str) -> list[str]:
    """Read names as a browser sends them, from what may be a list or a pasted address."""
    names = []
    for word in text.lower().replace(",", " ").split():
        name = re.fullmatch(r"(?:https?://)?((?:[\w-]{1,63}\.)*[\w-]{1,63})\.?(?::\d+)?/?", word)
        if name is None:
            fail(f"--domain takes a name such as kabal.example.org, not {word!r}.", 2)
        names.append(name[1].encode("idna").decode())
    return names


def _open(database: str | None, data_dir: Path | None) -> "Engine":
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from kabal.server.store.database import connect, sqlite_url

    try:
        folder = (data_dir or user_data_path("kabal", appauthor=False)).expanduser()
        return connect(database or sqlite_url(folder))
    except CommandError:
        fail("the database was made by a newer Kabal. Upgrade to open it.")
    except ImportError:
        fail("PostgreSQL needs Kabal's `postgres` extra. In a clone: pip install '.[postgres]'")
    except (OSError, ValueError, SQLAlchemyError) as error:
        fail(f"cannot open the database: {getattr(error, 'orig', error)}")


def _show_lan_address(host: str | None, port: int | None) -> None:
    import segno

    if host is None:
        typer.echo("This machine is on no network, so a phone cannot reach it.")
        return
    address = f"http://{host}:{port}/"
    typer.echo(f"On a phone on the same network, open {address} or scan:")
    code = segno.make_qr(address)
    try:
        code.terminal(compact=True)
    except UnicodeEncodeError:
        # The output's encoding has no block characters, so draw with coloured spaces.
        code.terminal()
    typer.echo(
        "A phone's games belong to this address. If the address changes, they are out of reach.\n"
        "To be safe, share them with this computer: Your data > Make a link."
    )
