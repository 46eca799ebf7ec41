"""Serving what a device needs to be the host."""

import pytest
from fastapi.testclient import TestClient

from kabal.browser.build import build_bundle
from kabal.browser.bundle import current_version
from kabal.server.assembly import close_app, create_app
from kabal.server.http.site import Site
from kabal.server.store.database import connect, sqlite_url

DEVICE = f"/device/{current_version()}"


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    build_bundle()
    database = connect(sqlite_url(tmp_path_factory.mktemp("data")))
    app = create_app(database, Site(version=current_version()))
    yield TestClient(app)
    close_app(app)


def test_pages_name_the_version_and_may_not_run_webassembly(offline):
    page = offline.get("/klondike")
    assert f'data-version="{current_version()}"' in page.text
    assert "wasm" not in page.headers["content-security-policy"]


def test_workers_may_run_webassembly_and_read_a_blob(offline):
    policy = offline.get(f"{DEVICE}/static/js/device/python.js").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "script-src 'self' 'wasm-unsafe-eval';" in policy
    assert policy.endswith("connect-src 'self' blob:")


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_versions_files_are_kept_for_ever(offline, encoding):
    path = f"{DEVICE}/python/pyodide.asm.wasm"
    response = offline.get(path, headers={"Accept-Encoding": encoding})
    assert response.content == (build_bundle() / path[1:]).read_bytes()
    assert response.headers.get("content-encoding", "identity") == encoding
    assert response.headers["content-type"] == "application/wasm"
    assert response.headers["vary"] == "Accept-Encoding"
    assert "immutable" in response.headers["cache-control"]


def test_the_service_worker_is_checked_each_time(offline):
    response = offline.get("/sw.js")
    assert response.content == (build_bundle() / "sw.js").read_bytes()
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.headers["cache-control"] == "no-cache"
    again = offline.get("/sw.js", headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    "path", ["/device/older/python/pyodide.js", DEVICE, "/device/%2E%2E/sw.js"]
)
def test_what_is_not_there_is_not_kept(offline, path):
    response = offline.get(path)
    assert response.status_code == 404
    assert "immutable" not in response.headers.get("cache-control", "")


def test_without_a_bundle_the_server_is_the_only_host(tab):
    assert 'data-version=""' in tab.http.get("/klondike").text
    assert tab.http.get("/sw.js").status_code == 404
    assert tab.http.get(f"{DEVICE}/python/pyodide.js").status_code == 404
