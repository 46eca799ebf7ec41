"""The `kabal` command. The server's loop and the browser are stand-ins; the sockets are real."""

import importlib
import queue
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from kabal.browser.bundle import bundle_folder, current_version
from kabal.cli import app, network

serving = importlib.import_module("kabal.cli.serve")


@pytest.fixture
def taken_port():
    with socket.create_server((network.LOOPBACK, 0)) as other_program:
        yield other_program.getsockname()[1]


@pytest.fixture
def run(monkeypatch, tmp_path, taken_port):
    """Run the command, with its default port taken, up to a Ctrl-C."""
    served, opened = [], queue.Queue()

    def serve_until_interrupted(_server, sockets):
        with sockets[0] as listener:
            served.append(listener.getsockname())
        raise KeyboardInterrupt

    monkeypatch.setattr("uvicorn.Server.run", serve_until_interrupted)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(network, "DEFAULT_PORT", taken_port)
    monkeypatch.setattr(serving, "user_data_path", lambda *_, **__: tmp_path / "user data")

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return SimpleNamespace(
            status=result.exit_code, output=result.output, served=served, opened=opened
        )

    return run


def test_kabal_alone_finds_a_free_port_on_loopback_and_opens_the_browser(run, tmp_path, taken_port):
    result = run()
    [(host, port)] = result.served
    assert (result.status, host) == (0, "127.0.0.1")
    assert port != taken_port
    assert result.opened.get(timeout=10) == f"http://127.0.0.1:{port}/"
    assert f"http://127.0.0.1:{port}/" in result.output
    assert (tmp_path / "user data" / "kabal.sqlite3").exists()


def test_with_every_nearby_port_taken_any_free_one_will_do(run, monkeypatch, taken_port):
    monkeypatch.setattr(network, "_NEARBY_PORTS", 1)
    [(_, port)] = run().served
    assert port != taken_port


def test_a_port_that_is_asked_for_and_taken_is_an_error(run, taken_port):
    result = run("serve", "--port", taken_port)
    assert (result.status, result.served) == (1, [])
    assert f"port {taken_port}" in result.output


def test_no_browser_and_a_data_folder_of_ones_own(run, tmp_path):
    result = run("serve", "--no-browser", "--data-dir", tmp_path / "mine" / "spill")
    assert (result.status, result.opened.empty()) == (0, True)
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite3")] == ["spill"]


def test_a_database_address_replaces_the_data_folder(run, tmp_path):
    assert run("serve", "--database", f"sqlite:///{tmp_path / 'other.db'}").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["other.db"]


@pytest.mark.parametrize("found", ["192.168.1.20", None])
def test_lan_prints_the_address_and_a_qr_code_or_says_why_not(run, monkeypatch, found):
    hosts = []

    def listen_on_loopback(host, port):
        hosts.append(host)
        return network.listen(network.LOOPBACK, port)

    monkeypatch.setattr(serving, "listen", listen_on_loopback)
    monkeypatch.setattr(serving, "lan_address", lambda: found)
    result = run("serve", "--lan", "--no-browser")
    assert hosts == [network.EVERY_INTERFACE]
    assert (f"http://{found}:{result.served[0][1]}/" if found else "no network") in result.output
    assert ("▄" in result.output) == bool(found)
    assert ("Make a link" in result.output) == bool(found)


def test_the_qr_code_is_drawn_also_where_the_output_has_no_block_characters(monkeypatch, tmp_path):
    monkeypatch.setattr(serving, "listen", lambda _, port: network.listen(network.LOOPBACK, port))
    monkeypatch.setattr(serving, "lan_address", lambda: "192.168.1.20")
    monkeypatch.setattr("kabal.cli.running.run", lambda _engine, _site, listener: listener.close())
    arguments = ["serve", "--lan", "--no-browser", "--port", "0", "--data-dir", str(tmp_path)]
    result = CliRunner(charset="cp1252").invoke(app, arguments, catch_exceptions=False)
    assert (result.exit_code, "\x1b[7m  " in result.output) == (0, True)


@pytest.mark.parametrize("address", ["games.db", "nosuchdatabase://", "sqlite://:port/games.db"])
def test_a_bad_database_address_gets_a_message(run, address):
    result = run("serve", "--database", address)
    assert result.status == 1
    assert "cannot open the database" in result.output


def test_a_file_that_is_no_database_gets_a_message_and_is_left_alone(run, tmp_path):
    path = tmp_path / "kabal.sqlite3"
    path.write_bytes(b"a shopping list " * 100)
    assert "not a database" in run("serve", "--data-dir", tmp_path).output
    assert path.read_bytes() == b"a shopping list " * 100


def test_a_database_from_a_newer_version_gets_a_message(run, tmp_path):
    run("serve", "--data-dir", tmp_path)
    with closing(sqlite3.connect(tmp_path / "kabal.sqlite3")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    result = run("serve", "--data-dir", tmp_path)
    assert result.status == 1
    assert "newer Kabal" in result.output


def test_domains_are_read_as_people_write_them(run, monkeypatch):
    sites = []
    monkeypatch.setattr("kabal.cli.running.run", lambda _engine, site, _: sites.append(site))
    run("serve", "--domain", "HTTPS://Kabal.Example/, www.kabal.example", "--domain", "blå.example")
    assert sites[0].domains == {"kabal.example", "www.kabal.example", "xn--bl-zia.example"}
    result = run("serve", "--domain", "*.example")
    assert result.status == 2
    assert "--domain takes a name" in result.output


def test_serving_uses_this_versions_build_or_says_how_to_get_it(run, monkeypatch, tmp_path):
    sites = []
    monkeypatch.setattr("kabal.browser.bundle.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(
        "kabal.cli.running.run", lambda _, site, port: sites.append(site) or port.close()
    )
    bundle_folder("older").mkdir(parents=True)
    assert run("serve", "--no-browser").output.count("kabal build") == 1
    assert "kabal build" not in run("serve", "--no-browser", "--no-offline").output
    bundle_folder(current_version()).mkdir()
    assert "kabal build" not in run("serve", "--no-browser").output
    run("serve", "--no-browser", "--no-offline")
    assert [site.version for site in sites] == ["", "", current_version(), ""]
