import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from kabal.app.searches import CoachError, Waiting
from kabal.games import rules_for
from kabal.server.workers import pool
from kabal.server.workers.pool import Lane
from tests.support import jobs


@pytest.fixture
def lane():
    lane = Lane(1)
    yield lane
    lane.stop()


def run(coroutine):
    # Playwright may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def answers(lane, job):
    return [answer async for answer in lane.run(job)]


def test_a_worker_is_kept_between_jobs_and_ends_with_its_lane(lane):
    first, second = (run(answers(lane, jobs.process_id)) for _ in range(2))
    assert (first[0], second[0]) == (Waiting("starting"), Waiting("thinking"))
    assert first[1] == second[1]
    lane.stop()
    assert not psutil.pid_exists(first[1])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle class")
def test_at_home_a_worker_has_low_priority_but_cannot_be_starved(lane):
    pid = run(answers(lane, jobs.process_id))[1]
    assert psutil.Process(pid).nice() > psutil.Process().nice()
    assert os.sched_getscheduler(pid) != os.SCHED_IDLE


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle class")
@pytest.mark.parametrize("servers", [1, 2])
def test_with_several_servers_searches_get_only_idle_time_and_replays_more(servers):
    async def idle_workers(team):
        pids = [await team.call("me", os.getpid)]
        for lane in ("quick", "long"):
            job = team.run(lane, rules_for("klondike"), jobs.process_id, "me")
            pids.append([answer async for answer in job][-1])
        return [os.sched_getscheduler(pid) == os.SCHED_IDLE for pid in pids]

    team = pool.WorkerPool(servers)
    try:
        assert run(idle_workers(team)) == [False, servers > 1, servers > 1]
    finally:
        team.stop()


def test_a_job_waits_its_turn_until_the_one_before_is_cancelled(lane, monkeypatch):
    monkeypatch.setattr(pool, "MOST_WAITING", 1)

    async def scenario():
        endless, queued = lane.run(jobs.until_cancelled), lane.run(jobs.process_id)
        assert [await anext(endless), await anext(endless)] == [Waiting("starting"), "begun"]
        assert await anext(queued) == Waiting("busy")
        with pytest.raises(CoachError, match="1 questions waiting"):
            await answers(lane, jobs.process_id)
        await endless.aclose()
        return [answer async for answer in queued]

    assert run(scenario())[0] == Waiting("thinking")


def test_a_job_is_tried_again_when_its_worker_dies(lane, tmp_path):
    found = run(answers(lane, partial(jobs.dying_once, tmp_path / "died")))
    assert found == [Waiting("starting"), Waiting("restarting"), "survived"]


def test_a_job_that_kills_every_worker_harms_no_other(lane):
    with pytest.raises(CoachError, match="broke down"):
        run(answers(lane, jobs.dying))
    assert isinstance(run(answers(lane, jobs.process_id))[-1], int)
