"""Writes the whole game as plain files, in place of an earlier build and of nothing else."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from kabal.browser.build import build_bundle, plain_files, root_script, write_service_worker
from kabal.browser.bundle import BuildError, current_version
from kabal.browser.licences import write_licences
from kabal.browser.prerender import write_shells

_LIST = ".kabal-files"
"""Names what a build wrote, and so what the next may remove."""
_SCRATCH = ".kabal-unfinished"
_LEFT_ALONE = {".git", "CNAME", _SCRATCH}


def build_site(folder: Path) -> None:
    """Write the site. If that fails, the folder stays as it was."""
    _check_replaceable(folder)
    bundle = build_bundle()
    # Inside the folder, as only there is a rename sure to work.
    scratch = folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        _write_site(bundle, scratch / "new")
        _check_replaceable(folder)
        _swap(folder, scratch / "new", scratch / "old")
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _write_site(bundle: Path, site: Path) -> None:
    shutil.copytree(bundle, site, ignore=shutil.ignore_patterns("*.gz"))
    write_shells(site, current_version())
    write_licences(site)
    write_service_worker(site, standalone=True)
    (site / "shell.js").write_bytes(root_script("shell.js", standalone=True))
    # Without this, GitHub Pages takes the files for Jekyll's sources.
    (site / ".nojekyll").touch()
    names = [file.relative_to(site).as_posix() for file in plain_files(site)]
    (site / _LIST).write_text("\n".join([*names, _LIST]), encoding="utf-8")


def _entries(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if entry.name not in _LEFT_ALONE]


def _files(folder: Path) -> Iterator[str]:
    for entry in _entries(folder):
        for path in entry.rglob("*") if entry.is_dir() and not entry.is_symlink() else [entry]:
            if (path.is_symlink() or not path.is_dir()) and path.name != ".DS_Store":
                yield path.relative_to(folder).as_posix()


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name an empty or a new folder.")
    listed = folder / _LIST
    built = set(listed.read_text("utf-8", "replace").splitlines() if listed.exists() else ())
    if other := next((name for name in _files(folder) if name not in built), None):
        raise BuildError(
            f"{folder} holds {other}, which is not from a build. Name an empty or a new folder."
        )


def _swap(folder: Path, new: Path, old: Path) -> None:
    old.mkdir()
    # The list leaves last and comes first, so that even a killed build can be run again.
    leaving = sorted(_entries(folder), key=lambda entry: entry.name == _LIST)
    coming = sorted(new.iterdir(), key=lambda entry: entry.name != _LIST)
    moves = [(entry, old) for entry in leaving] + [(entry, folder) for entry in coming]
    with ExitStack() as undoing:
        for entry, place in moves:
            undoing.callback(entry.rename(place / entry.name).rename, entry)
        undoing.pop_all()
