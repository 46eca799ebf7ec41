"""The real command, in several processes, stopped and killed."""

import httpx
import psutil
import pytest

from benchmarks import faults
from harness.browser.launch import serving

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("empty_database", ["postgresql"], indirect=True)
def test_workers_share_the_games_and_leave_with_a_killed_supervisor(empty_database, tmp_path):
    with serving(tmp_path, 0, "--database", empty_database, "--workers", "2") as server:
        # A new connection for each request lets either worker answer.
        settings = {"headers": {"connection": "close"}, "trust_env": False, "timeout": 60}
        with httpx.Client(base_url=f"{server.origin}/api/klondike/", **settings) as http:
            state = http.post("open", json={}).json()["state"]
            for revision in range(20):
                batch = {"id": f"b{revision}", "game_id": state["id"], "revision": revision}
                batch["commands"] = [{"action": "move", "move": "draw"}]
                state = http.post("commands", json=batch).json()["state"]
        assert state["view"]["move_count"] == 20
        children = psutil.Process(server.pid).children()
    _, left = psutil.wait_procs(children, timeout=20)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []


def test_sigterm_stops_the_server_cleanly_with_all_in_one_file(tmp_path, capfd):
    with serving(tmp_path) as server:
        httpx.post(f"{server.origin}/api/klondike/open", json={}, trust_env=False, timeout=60)
        process = psutil.Process(server.pid)
        process.terminate()
        assert process.wait(timeout=30) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["kabal.sqlite3"]
    log = capfd.readouterr().err
    assert "Stopped" in log
    assert "Traceback" not in log


def test_a_short_fault_run_loses_and_doubles_nothing():
    assert [str(figure) for figure in faults.measure(kills=2) if not figure.is_met] == []
