"""`kabal build`: what it writes, what it replaces and what it refuses."""

import base64
import gzip
import hashlib
import json
import marshal
import os
import re
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from harness.browser.launch import built_site
from kabal.browser import cache, node, static_site
from kabal.browser.build import build_bundle
from kabal.browser.bundle import PACKAGE, current_version, digest_of, read_files
from kabal.browser.precompile import _compiled
from kabal.cli import app
from kabal.solver.kernels import PACKAGES


def build(*arguments):
    return CliRunner().invoke(app, ["build", *map(str, arguments)], catch_exceptions=False)


def refusal(*arguments):
    result = build(*arguments)
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def facts(script):
    return json.loads(re.match(r"self\.KABAL = (.*);", script.read_text("utf-8"))[1])


@pytest.fixture
def small_bundle(monkeypatch, tmp_path):
    """Stands in for the bundle, which is slow to copy."""
    file = tmp_path / "bundle" / "device" / "first" / "file.js"
    file.parent.mkdir(parents=True)
    file.write_text("first")
    monkeypatch.setattr(static_site, "build_bundle", lambda: tmp_path / "bundle")
    return file.parent


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr("kabal.browser.bundle.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "device"


def test_the_service_worker_knows_every_file_by_its_size_and_hash():
    site, known = built_site(), facts(built_site() / "sw.js")
    assert (known["version"], known["standalone"]) == (current_version(), True)
    assert known["files"] == {
        f"device/{path}": [
            len(content),
            f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}",
        ]
        for path, content in contents(site / "device").items()
    }
    assert facts(build_bundle() / "sw.js") == known | {"standalone": False}


def test_all_that_a_device_fetches_is_at_most_6_mb_gzipped():
    bundle = build_bundle()
    packed = [bundle / f"{path}.gz" for path in ("sw.js", *facts(bundle / "sw.js")["files"])]
    assert sum(file.stat().st_size for file in packed) <= 6_000_000
    assert gzip.decompress(packed[0].read_bytes()) == (bundle / "sw.js").read_bytes()


def test_the_archive_holds_all_of_kabal_that_a_device_imports():
    with ZipFile(built_site() / "device" / current_version() / "python" / "python.zip") as archive:
        shipped = set(archive.namelist())
    folders = ["app", "coach", "games", "page", "puzzles", *(f"solver/{each}" for each in PACKAGES)]
    needed = [path for folder in folders for path in (PACKAGE / folder).rglob("*.py")]
    needed = [path for path in needed if path.parent.name != "survey"]
    needed.append(PACKAGE / "__init__.py")
    assert {f"kabal/{path.relative_to(PACKAGE).as_posix()}c" for path in needed} <= shipped
    assert any(name.startswith("kabal/page/compiled/") for name in shipped)
    left_out = ("kabal/server/", "kabal/cli/", "kabal/formats/", "kabal/solver/klondike/survey/")
    assert not any(name.startswith(left_out) for name in shipped)


@pytest.mark.parametrize(("path", "line"), [("kabal/a.py", 2), ("jinja2/a.py", 1)])
def test_only_our_bytecode_keeps_the_lines_of_an_error_and_none_has_columns(path, line):
    module = _compiled(path, b"word = 'a'\nword.upper(\n    1)")
    code = marshal.loads(module.code)  # noqa: S302
    assert not any(end for *_, end in code.co_positions())
    with pytest.raises(TypeError) as raised:
        exec(code, {})  # noqa: S102
    assert raised.tb.tb_next.tb_lineno == line


def test_the_licences_go_with_the_site_and_the_bundle():
    text = (built_site() / "licences.txt").read_text("utf-8")
    assert text == (build_bundle() / "device" / current_version() / "licences.txt").read_text(
        "utf-8"
    )
    assert "Jinja: Copyright" in text
    assert "Mozilla Public License Version 2.0" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


def test_the_checks_use_the_pyodide_that_is_shipped():
    package = json.loads((Path(__file__).parents[2] / "package.json").read_bytes())
    assert package["devDependencies"]["pyodide"] == node.PYODIDE_VERSION


def test_a_version_follows_names_and_contents_but_not_bytecode(tmp_path):
    (tmp_path / "a.py").write_text("1")
    first = digest_of(read_files(tmp_path))
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__pycache__" / "a.pyc").write_text("1")
    assert digest_of(read_files(tmp_path)) == first
    assert first not in {digest_of({"a.py": b"2"}), digest_of({"b.py": b"1"})}


def test_a_build_replaces_an_earlier_one_and_keeps_what_hosts_add(small_bundle, tmp_path):
    site = tmp_path / "new" / "blåbær 100%"
    assert build(site).exit_code == 0
    (site / ".git").mkdir()
    (site / ".git" / "HEAD").write_text("mine")
    (site / "CNAME").write_text("mine")
    small_bundle.rename(small_bundle.with_name("second"))
    assert build(site).exit_code == 0
    found = contents(site)
    assert [path for path in found if path.startswith("device/")] == ["device/second/file.js"]
    assert found[".git/HEAD"] == found["CNAME"] == b"mine"
    assert {"index.html", "klondike/rules/index.html", "shell.js", ".nojekyll"} <= set(found)


@pytest.mark.usefixtures("small_bundle")
@pytest.mark.parametrize(("was_built", "path"), [(False, "index.html"), (True, "device/notes.txt")])
def test_a_folder_with_anything_else_is_refused_and_left_as_it_is(tmp_path, was_built, path):
    site = tmp_path / "site"
    site.mkdir()
    if was_built:
        build(site)
    (site / path).write_text("mine")
    before = contents(site)
    assert f"holds {path}, which is not from a build" in refusal(site)
    assert contents(site) == before


@pytest.mark.usefixtures("small_bundle")
def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "mine").write_text("mine")
    assert "is a file" in refusal(tmp_path / "mine")
    assert "cannot write" in refusal(tmp_path / "mine" / "site")
    assert (tmp_path / "mine").read_text() == "mine"


def test_a_build_that_fails_midway_leaves_the_earlier_one(small_bundle, tmp_path, monkeypatch):
    site, rename = tmp_path / "site", Path.rename
    build(site)
    before = contents(site)
    (small_bundle / "file.js").write_text("second")

    def fail_at_the_last(path, target):
        if path.parts[-2:] == ("new", "sw.js"):
            raise OSError("the disk is full")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_at_the_last)
    assert "the disk is full" in refusal(site)
    assert contents(site) == before


def test_without_npm_one_line_says_so_and_nothing_is_left(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "needs npm" in refusal(tmp_path / "site")
    assert not (tmp_path / "site").exists()
    assert list(empty_cache.iterdir()) == []


def test_without_a_connection_one_line_says_so(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    assert re.search(r"could not fetch pyodide@.*ENOTCACHED.*connection", refusal())
    assert list(empty_cache.iterdir()) == []


def test_the_cache_keeps_the_last_used_of_each_kind_for_a_month(empty_cache):
    days = {f"bundle-{day}": day for day in range(14)} | {"npm-used": 20, "npm-unused": 31}
    for name, age in days.items():
        (empty_cache / name).mkdir(parents=True)
        os.utime(empty_cache / name, (time.time() - age * 86400,) * 2)
    cache.remove_stale()
    left = {folder.name for folder in empty_cache.iterdir()}
    assert set(days) ^ left == {"bundle-12", "bundle-13", "npm-unused"}
