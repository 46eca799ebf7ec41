"""Three devices and a server through kills, drops, delays and repeats. All must then agree."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure, show
from harness.sync_faults import FaultRun
from kabal.server.assembly import close_app, create_app
from kabal.server.http.site import Site
from kabal.server.store.database import connect, sqlite_url


def measure(seed: int, faults: int, database: str | None) -> Iterator[Figure]:
    """Make one run."""
    with TemporaryDirectory() as folder:
        app = create_app(connect(database or sqlite_url(Path(folder))), Site())
        try:
            report = FaultRun(app, seed).run(faults)
        finally:
            close_app(app)
    for fault, times in sorted(report.faults.items()):
        yield Figure(f"{fault.title()}s", times, "")
    yield Figure("Moves", report.moves, "")
    yield Figure("Games at the end", report.games, "")
    yield Figure("Confirmed moves lost", report.lost_moves, "", 0)
    yield Figure("Wins lost", report.lost_wins, "", 0)
    yield Figure("Devices that differ from the server", report.differing, "", 0)


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="*", default=[1], help="one run for each")
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--database", metavar="URL", help="default: a new SQLite file")
    asked = parser.parse_args()
    show((f"Seed {seed}", measure(seed, asked.faults, asked.database)) for seed in asked.seeds)


if __name__ == "__main__":
    main()
