"""Check that the pins are wheels wherever Kabal is said to run: `python -m tools.check_wheels`."""

import subprocess
import sys

from run import FEWER_PYTHONS, NEWEST_PINNED_PYTHON, OLDEST_PYTHON, ROOT

PLATFORMS = {
    "Linux": "x86_64-manylinux_2_28",
    "Linux on ARM": "aarch64-manylinux_2_28",
    "an Apple silicon Mac": "aarch64-apple-darwin",
    "an Intel Mac": "x86_64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
}
_COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet"]


def players_pins() -> bytes:
    """List what a player installs, with markers that say where."""
    command = [*_COMPILE, "pyproject.toml", "--constraints", "constraints.txt", "--universal"]
    command += ["--python-version", f"3.{OLDEST_PYTHON[1]}"]
    return subprocess.check_output(command, cwd=ROOT)


def are_wheels(pins: bytes, platform: str, python: str) -> bool:
    """Look in the index pages that `players_pins` fetched. uv names what is lacking."""
    command = [*_COMPILE, "-", "--offline", "--no-deps", "--only-binary", ":all:"]
    command += ["--python-platform", platform, "--python-version", python]
    return not subprocess.run(
        command, input=pins, stdout=subprocess.DEVNULL, check=False
    ).returncode


def main() -> None:
    """Try every Python on every platform."""
    pins, failed = players_pins(), []
    for name, platform in PLATFORMS.items():
        oldest, newest = FEWER_PYTHONS.get(name, (OLDEST_PYTHON, NEWEST_PINNED_PYTHON))
        pythons = [f"3.{minor}" for minor in range(oldest[1], newest[1] + 1)]
        failed += [f"{each} on {name}" for each in pythons if not are_wheels(pins, platform, each)]
    if failed:
        sys.exit(f"The pins lack wheels for Python {', '.join(failed)}.")
    print(f"The pins are wheels on {len(PLATFORMS)} platforms")


if __name__ == "__main__":
    main()
