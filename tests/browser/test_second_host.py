"""A computer that serves with --lan and a phone, each in a network namespace, with a cable between.

Neither namespace has a way out, so nothing here is seen by the machine's real network.
"""

import io
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from types import SimpleNamespace

import pytest
import segno
from playwright.sync_api import expect

from harness.browser.driver import Table
from harness.browser.launch import chosen_chromium
from harness.deals import CHOICES, link

ADDRESSES = {"computer": "10.87.52.1", "phone": "10.87.52.2"}
HOME, LAN = "http://127.0.0.1:8752", f"http://{ADDRESSES['computer']}:8752"


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True, text=True)


@pytest.fixture(scope="module")
def hosts():
    """The command that runs a program on each host."""
    if not shutil.which("ip") or os.geteuid():
        pytest.skip("a second host needs Linux, root and `ip` (iproute2)")
    names = {host: f"kabal-{host}-{secrets.token_hex(4)}" for host in ADDRESSES}
    with ExitStack() as undo:
        try:
            for name in names.values():
                ip(f"netns add {name}")
                undo.callback(ip, f"netns delete {name}")
            peer = f"peer name eth0 netns {names['phone']}"
            ip(f"-n {names['computer']} link add name eth0 type veth {peer}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"this machine allows no second host: {error.stderr.strip()}")
        for host, name in names.items():
            ip(f"-n {name} address add {ADDRESSES[host]}/24 dev eth0")
            # An IPv6 address that turns up later makes Chromium drop its requests.
            ip(f"-n {name} link set dev eth0 addrgenmode none")
            ip(f"-n {name} link set dev eth0 up")
            ip(f"-n {name} link set dev lo up")
        ip(f"-n {names['computer']} route add default via {ADDRESSES['phone']}")
        yield {host: ["ip", "netns", "exec", name] for host, name in names.items()}


@contextmanager
def serving_on(host, folder):
    """Yield what the server prints, up to the end of its QR code."""
    command = [*host, sys.executable, "-X", "utf8", "-m", "kabal", "serve", "--lan", "--no-browser"]
    with subprocess.Popen(
        [*command, "--data-dir", folder], stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            yield "".join(takewhile(lambda line: "belong" not in line, server.stdout))
        finally:
            server.kill()


@pytest.fixture(scope="module")
def home(hosts, browser, tmp_path_factory):
    """The server's greeting, and a browser on each host."""
    folder, kind = tmp_path_factory.mktemp("home"), browser.browser_type
    with serving_on(hosts["computer"], folder) as greeting, ExitStack() as running:
        browsers = {}
        for name, host in hosts.items():
            command = shlex.join([*host, chosen_chromium() or kind.executable_path])
            (starter := folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            starter.chmod(0o700)
            flags = ["--disable-gpu", "--no-proxy-server"]
            browsers[name] = running.enter_context(kind.launch(executable_path=starter, args=flags))
        yield SimpleNamespace(greeting=greeting, **browsers)


@pytest.fixture
def computer(home):
    with home.computer.new_context(reduced_motion="reduce", locale="en-GB") as context:
        yield Table(context.new_page(), HOME)


@pytest.fixture
def phone(home):
    touch = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 780}}
    with home.phone.new_context(reduced_motion="reduce", locale="en-GB", **touch) as context:
        yield Table(context.new_page(), LAN, touch=True)


def test_the_printed_qr_code_leads_a_phone_to_a_game_that_is_kept(home, phone):
    address = re.search(r"open (\S+) or scan", home.greeting)[1]
    segno.make_qr(address).terminal(code := io.StringIO(), compact=True)
    assert code.getvalue() in home.greeting
    phone.page.goto(address)
    game = phone.settle().open(link(CHOICES)).play(CHOICES, "t1-t2", "draw")
    phone.open("/").assert_shows(game)


def test_a_link_shared_on_the_computer_opens_on_the_phone(computer, phone):
    computer.open(link(CHOICES)).play(CHOICES, "t1-t2")
    computer.press("share")
    field = computer.page.locator("#share-link")
    expect(field).not_to_have_value("")
    phone.page.goto(field.input_value())
    phone.assert_shows(CHOICES)


def test_a_device_link_brings_the_computers_game_to_the_phone(computer, phone):
    game = computer.open(link(CHOICES)).play(CHOICES, "t1-t2")
    computer.page.goto(f"{HOME}/data")
    computer.page.get_by_role("button", name="Make a link").click()
    expect(computer.page.get_by_role("img", name="QR code")).to_be_visible()
    phone.page.goto(computer.page.locator("#link").input_value())
    phone.page.get_by_role("button", name="Play here too").tap()
    phone.page.wait_for_url("**/klondike*")
    game = phone.settle().play(game, "draw")
    computer.open("/").assert_shows(game)
