"""Check that Kabal installs and plays outside the checkout: `python -m tools.check_install`.

It is installed from a wheel, and then from a git URL (so from the last commit), in a new virtual
environment that has only the dependencies it declares. The wheel must also build the site.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx

from kabal.browser.bundle import cache_folder, current_version

ROOT = Path(__file__).resolve().parents[1]
STATIC = ROOT / "src" / "kabal" / "page" / "static"


def install(source: str, folder: Path) -> Path:
    """Replace the Kabal in a folder's virtual environment, and return its `kabal` command."""
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    pip += ["--python", str(folder / "venv")]
    pins = str(ROOT / "constraints.txt")
    subprocess.run([*pip, "uninstall", "--quiet", "--yes", "kabal"], cwd=folder, check=True)
    subprocess.run([*pip, "install", "--no-compile", "-c", pins, source], cwd=folder, check=True)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "kabal"


def play(address: str) -> None:
    """Use the templates, the translations, every static file and the migrated database."""
    with httpx.Client(base_url=address, trust_env=False, timeout=30) as http:
        assert "Angre" in http.get("/?lang=nb").raise_for_status().text
        for path in STATIC.rglob("*.*"):
            http.get(f"/static/{path.relative_to(STATIC).as_posix()}").raise_for_status()
        state = http.post("/api/klondike/open", json={}).raise_for_status().json()["state"]
        commands = [{"action": "move", "move": "draw"}]
        batch = {"id": "1", "game_id": state["id"], "revision": 0, "commands": commands}
        reply = http.post("/api/klondike/commands", json=batch).raise_for_status().json()
        assert reply["state"]["view"]["move_count"] == 1


def build_site(kabal: Path, folder: Path) -> None:
    """Build the static site, and with it the bundle."""
    subprocess.run([kabal, "build", "site"], cwd=folder, check=True)
    # The version is a hash of the package, so this shows too that the wheel lacks nothing.
    runtime = folder / "site" / "device" / current_version() / "python"
    assert (runtime / "python.zip").is_file(), "the wheel differs from the checkout"


def check(kabal: Path, folder: Path, *, built: bool = False) -> None:
    """Start the game and play a move."""
    settings = ["--port", "0", "--no-browser", "--data-dir", "data"]
    command = [str(kabal), "serve", *settings]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "the server did not start"
            play(address[0])
            if built:
                httpx.get(f"{address[0]}sw.js", trust_env=False).raise_for_status()
        finally:
            server.terminate()


def main() -> None:
    """Check both ways to install."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # `build` makes the wheel from the source archive, and so checks that as well.
        build = [sys.executable, "-m", "build", "--quiet", "--outdir", name, str(ROOT)]
        subprocess.run(build, check=True)
        venv.create(folder / "venv")
        # The checkout's bundle would pass for the wheel's. Its kernels save minutes.
        os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder().parent))
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        kabal = install(str(next(folder.glob("*.whl"))), folder)
        build_site(kabal, folder)
        check(kabal, folder, built=True)
        check(install(f"git+{ROOT.as_uri()}", folder), folder)
    print("Installed and played from a wheel and from git")


if __name__ == "__main__":
    main()
