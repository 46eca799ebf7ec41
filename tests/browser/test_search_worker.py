"""The device's search worker, asked by `DeviceSearches` from another worker."""

import json
from pathlib import Path

import pytest

import kabal
from harness.browser.launch import built_site, hosting
from kabal.browser.bundle import current_version
from kabal.coach.plans import plan_from

pytestmark = pytest.mark.slow

START = """([script, name]) => {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  window.bench = new Worker(address, { type: "module", name });
}"""
RUN = """(code) => new Promise((resolve, reject) => {
  bench.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  bench.postMessage(code);
})"""
SET_UP = """
import asyncio, json, kabal
from functools import partial
from kabal.app.searches import CoachError
from kabal.coach import jobs

game = kabal.deal("spider", 1)
HINT = partial(jobs.hint, game.frame)
REVIEW = partial(jobs.look_back, jobs.Packed.of(kabal.deal("klondike", 1)))
# No search decides this deal in the seconds that it has.
HARD = partial(jobs.outlook, jobs.Packed.of(kabal.deal("forty-thieves", 3)))
NEVER_ASKS_WHETHER_CANCELLED = partial(iter, partial(sum, range(10**15)))
BROKEN = partial(divmod, 1)
heard = []

async def ask(name, length, job):
    try:
        async for answer in searches(length, game.deal.rules, job):
            heard.append([name, getattr(answer, "cause", None) or str(answer)])
    except CoachError as error:
        heard.append([name, str(error)])

async def under_way(*question):
    task = asyncio.ensure_future(ask(*question))
    while [question[0], "thinking"] not in heard:
        await asyncio.sleep(0.01)
    return task
"""
PLAN = str(plan_from(kabal.deal("spider", 1).frame))


@pytest.fixture(scope="module")
def heard_after(browser):
    """Run Python in the asking worker, and return what its questions were told."""
    with hosting(built_site()) as host, browser.new_context() as context:
        scripts = f"{host.address}device/{current_version()}/static/js/device/"
        page = context.new_page()
        page.goto(f"{scripts}searches.js")
        page.evaluate(START, [Path(__file__).with_name("search_bench.js").read_text(), scripts])
        page.evaluate(RUN, f"{SET_UP}\nawait ask('first', 'quick', HINT)")
        yield lambda code: json.loads(page.evaluate(RUN, f"heard = []\n{code}\njson.dumps(heard)"))


def test_a_review_comes_in_parts_until_it_is_complete(heard_after):
    (_, first), *parts, (_, last) = heard_after("await ask('review', 'long', REVIEW)")
    assert first == "thinking"
    assert parts
    assert last.startswith("Review(progress=1.0")
    assert "ending='still winnable'" in last


def test_a_long_search_makes_way_for_a_hint_and_can_be_cancelled(heard_after):
    heard = heard_after("""
outlook = await under_way("outlook", "long", HARD)
await ask("hint", "quick", HINT)
await asyncio.sleep(0.05)
outlook.cancel()
await asyncio.wait([outlook])
await ask("next", "long", HINT)
""")
    assert [each for each in heard if each[1] != "busy"] == [
        ["outlook", "thinking"],
        ["hint", "thinking"],
        ["hint", PLAN],
        ["outlook", "thinking"],
        ["next", "thinking"],
        ["next", PLAN],
    ]


def test_a_worker_that_will_not_stop_is_replaced(heard_after):
    heard = heard_after("""
stuck = await under_way("stuck", "long", NEVER_ASKS_WHETHER_CANCELLED)
stuck.cancel()
await ask("hint", "quick", HINT)
""")
    assert heard[-1] == ["hint", PLAN]


def test_a_job_that_breaks_two_workers_is_given_up_and_the_next_is_answered(heard_after):
    heard = heard_after("await ask('broken', 'quick', BROKEN); await ask('hint', 'quick', HINT)")
    assert [told for _, told in heard] == [
        *("thinking", "restarting", "thinking"),
        "The coach broke down twice on this. Your game is safe.",
        *("starting", "thinking", PLAN),
    ]
