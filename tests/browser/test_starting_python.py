"""`startPython`, from the trimmed archive and from a snapshot."""

import json

import pytest

from harness.browser.launch import built_site, hosting
from kabal.browser.bundle import current_version

pytestmark = pytest.mark.slow

RUN = """([script, code]) => new Promise((resolve) => {
  const source = `import { startPython } from "${script}";
    startPython().then((it) => it.runPython(${JSON.stringify(code)}))
      .catch(String).then(postMessage)`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  new Worker(address, { type: "module" }).onmessage = ({ data }) => resolve(data);
})"""
# Each start from nothing gives strings new hashes.
LOOK = """
import json, random
from kabal.app.clock import Clock
json.dumps([hash("kabal"), random.random(), Clock().time_of(1.7e9).hour])
"""
IMPORT_ALL = """
import importlib, sys, zipfile
names = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))).namelist()
ours = [name[:-4] for name in names if name.startswith("kabal/") and name.endswith(".pyc")]
for name in ours:
    importlib.import_module(name.removesuffix("/__init__").replace("/", "."))
from kabal.locale.translations import translate
translate("nb", "Undo")
"""
GETS_KEPT = """async (key) => {
  for (let tries = 0; tries < 400; tries++) {
    if (await caches.match(key)) return true;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""
DAMAGE = (
    "async ([name, key]) => (await caches.open(name)).put(key, new Response(new Uint8Array(64)))"
)


def test_a_snapshot_keeps_neither_chance_nor_time_zone_and_may_be_damaged(browser):
    with hosting(built_site()) as host, browser.new_context() as context:
        folder = f"{host.address}device/{current_version()}/"
        script, snapshot = f"{folder}static/js/device/python.js", f"{folder}python/snapshot"
        page = context.new_page()
        page.goto(f"{host.address}licences.txt")
        devtools = context.new_cdp_session(page)

        def start_in(zone):
            devtools.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
            return json.loads(page.evaluate(RUN, [script, LOOK]))

        first_hash, first_number, hour = start_in("Europe/Oslo")
        assert hour == 23
        assert page.evaluate(GETS_KEPT, snapshot)
        second_hash, second_number, hour = start_in("Asia/Tokyo")
        assert (second_hash, hour) == (first_hash, 7)
        assert second_number != first_number
        assert page.evaluate(RUN, [script, IMPORT_ALL]) == "Angre"

        cache = f"kabal:/some/path/:{current_version()}"
        assert page.evaluate("caches.keys()") == [cache]
        page.evaluate(DAMAGE, [cache, snapshot])
        assert start_in("UTC")[0] != first_hash
