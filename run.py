"""Set Kabal up in .venv and run it. Needs only Python 3.11 or later.

python run.py [ARGUMENTS]        play; the arguments go to `kabal`
python run.py build [DIR]        build for playing offline; this needs npm too
python run.py test [ARGUMENTS]   run the tests, in a browser too; the arguments go to pytest
"""

import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
# A later Python has no wheels of the pinned versions, and would need compilers to build them.
NEWEST_PINNED_PYTHON = (3, 15)
# Here Numba has wheels for fewer Pythons: the oldest and the newest.
FEWER_PYTHONS = {"an Intel Mac": ((3, 11), (3, 13)), "Windows on ARM": ((3, 12), (3, 14))}

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "constraints.txt"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def check_python() -> None:
    """Stop with one line where pip would fail with hundreds."""
    running, this = sys.version_info[:2], platform.python_version()
    if running < OLDEST_PYTHON:
        sys.exit(f"Kabal needs Python 3.11 or later, and this is {this}.")
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        machine = "an Intel Mac"
    elif sysconfig.get_platform() == "win-arm64":
        machine = "Windows on ARM"
    else:
        return
    oldest, newest = FEWER_PYTHONS[machine]
    if not oldest <= running <= newest:
        span = f"3.{oldest[1]} to 3.{newest[1]}"
        sys.exit(f"On {machine}, Kabal needs Python {span}, and this is {this}.")


def create_venv() -> None:
    """Make .venv with pip in it. Debian and Ubuntu ship Python without the usual means to."""
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    if not has_ensurepip and importlib.util.find_spec("pip") is None:
        sys.exit(
            "This Python comes without pip, which is needed to set Kabal up.\n"
            "On Debian or Ubuntu, run `sudo apt install python3-venv` and try again."
        )
    venv.create(VENV, clear=True, with_pip=has_ensurepip, symlinks=os.name != "nt")
    if not has_ensurepip:
        pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
        subprocess.run([*pip, "install", "--quiet", "pip"], check=True)


def is_current(stamp: Path, content: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == content


def install(extra: str = "") -> None:
    """Install the checkout into .venv, unless that was done with today's dependencies."""
    # A virtual environment survives neither a move nor a change of Python.
    home, home_stamp = f"{ROOT}\n{sys.version}", VENV / "kabal-home"
    if not is_current(home_stamp, home):
        create_venv()
        home_stamp.write_text(home, encoding="utf-8")

    declared = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    digest, stamp = hashlib.sha256(declared).hexdigest(), VENV / f"kabal-installed{extra}"
    if is_current(stamp, digest):
        return
    print("Installing into .venv; this happens only once.", file=sys.stderr, flush=True)
    pins = ["-c", CONSTRAINTS.name] if sys.version_info[:2] <= NEWEST_PINNED_PYTHON else []
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    command = [*pip, "install", "--prefer-binary", *pins, "--editable", f".{extra}"]
    subprocess.run(command, cwd=ROOT, check=True)
    stamp.write_text(digest, encoding="utf-8")


def provide_browser() -> None:
    """Name a browser in KABAL_CHROMIUM, or leave it unset and fetch Playwright's own."""
    if chosen := os.environ.get("KABAL_CHROMIUM"):
        found = shutil.which(chosen)
        if found is None:
            sys.exit(f"KABAL_CHROMIUM names no program: {chosen}")
    else:
        found = next((path for name in BROWSERS if (path := shutil.which(name))), None)
    if found:
        os.environ["KABAL_CHROMIUM"] = str(Path(found).absolute())
    elif subprocess.call([PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"]):
        sys.exit(
            "The tests need a browser, and Playwright could not download one.\n"
            "Install Chromium or Chrome (on Debian: `sudo apt install chromium`), and if it is "
            "not on PATH, set KABAL_CHROMIUM to its full path."
        )


def hand_over(program: Path, *arguments: str) -> NoReturn:
    """Become the program, so that Ctrl-C and other signals are its own to handle."""
    command = [str(program), *arguments]
    if os.name == "nt":
        # Windows cannot replace a process, but it sends Ctrl-C to the child as well.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(program, command)  # noqa: S606


def main(*arguments: str) -> NoReturn:
    check_python()
    if arguments[:1] != ("test",):
        install()
        hand_over(SCRIPTS / "kabal", *arguments)
    install("[test]")
    provide_browser()
    chosen = arguments[1:]
    if not chosen:
        # Once, or else each of pytest's workers would.
        if subprocess.call([SCRIPTS / "kabal", "build"]):
            sys.exit("The tests play offline too, and need that build.")
        print("The slowest tests are left out; `python run.py test -m slow` runs them.", flush=True)
        chosen = ("-m", "not slow")
    os.chdir(ROOT)
    # The browser tests lie together, so a worker that runs out takes from the other's share.
    hand_over(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *chosen)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the lines above say why. Run the command again to retry.")
    except KeyboardInterrupt:
        sys.exit(130)
