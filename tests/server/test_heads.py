"""The limit on a request's address and headers, on a real server."""

import http.client
from contextlib import closing

import pytest

from harness.browser.launch import serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def ask(server):
    def ask(path, headers, method="GET", body=None):
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()

    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        yield ask


@pytest.mark.parametrize(
    ("query", "headers"),
    [
        ("", {"Cookie": "x" * 64_000}),
        ("", {"Cookie": "x" * 5_000_000}),
        ("", {f"X-{number}": "x" for number in range(10_000)}),
        ("x" * 100_000, {}),
    ],
    ids=["just over", "huge", "many", "address"],
)
def test_a_head_past_the_limit_is_refused_by_name(ask, query, headers):
    assert ask("/health", {})[0] == 200
    status, text = ask(f"/health?{query}", headers)
    assert (status, "at most 64 kB" in text) == (431, True)


def test_neither_bodies_nor_earlier_requests_count(ask):
    for _ in range(3):
        assert ask("/health", {"Cookie": "x" * 63_000})[0] == 200
        assert ask("/health", {}, "POST", b" " * 63_000)[0] == 405
