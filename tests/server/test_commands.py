"""Commands over HTTP: at the same time, malformed, and in the page's language."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest


def test_a_retry_is_applied_once_and_a_late_copy_not_at_all(tab):
    batch = tab.batch("draw", "draw")
    first = tab.ask("commands", **batch)
    assert tab.ask("commands", **batch) == first
    assert (tab.move_count, first["stale"]) == (2, False)
    now = tab.play("undo")["state"]
    late = tab.ask("commands", **batch)
    assert (late["state"], late["stale"]) == (now, True)


def test_of_tabs_that_move_at_the_same_time_one_counts(tab):
    tabs = [tab.twin() for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        replies = list(pool.map(lambda each: each.play("draw"), tabs))
    assert sum(not reply["stale"] for reply in replies) == 1
    assert [each.move_count for each in tabs] == [1] * 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"commands": [{"action": "move", "move": "draw"}, {"action": "fly"}]}, "fly"),
        ({"commands": [{"action": "tap"}]}, "card"),
        ({"commands": [{"action": "undo"}] * 101}, "at most 100"),
        ({"revision": "latest"}, "revision"),
        ({"elapsed_ms": -1}, "elapsed_ms"),
        ({"id": ""}, "id"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_malformed_batch_names_the_cause_and_changes_nothing(tab, change, cause):
    response = tab.post("commands", **tab.batch("draw") | change)
    assert response.status_code == 422
    assert cause in response.json()["error"]
    assert tab.twin().state == tab.state


def post_text(tab, text):
    headers = {"Content-Type": "application/json"}
    return tab.http.post("/api/klondike/commands", content=text, headers=headers)


@pytest.mark.parametrize("text", [b"", b"{", b"[]", b"\xff\xfe\xfd"])
def test_a_body_that_is_no_batch_is_refused(tab, text):
    response = post_text(tab, text)
    assert response.is_client_error
    assert response.json()["error"]


def test_half_an_emoji_in_a_move_gets_a_message(tab):
    reply = post_text(tab, json.dumps(tab.batch("\ud83c"))).json()
    assert reply.get("error") or reply["messages"]


def test_a_huge_request_is_refused(tab):
    huge = {"action": "drop", "card": 0, "piles": ["t2"] * 300_000}
    assert tab.post("commands", **tab.batch(huge)).status_code in {413, 422}


def test_a_refusal_is_in_the_language_that_the_page_asks_for(tab):
    english = tab.play("undo")["messages"]
    tab.http.headers["Accept-Language"] = "nb"
    norwegian = tab.play("undo")["messages"]
    assert norwegian != english
    assert "angre" in norwegian[0].lower()
