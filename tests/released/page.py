"""Keeps the pages that this version serves: `python -m tests.released.page NAME`."""

import re
import sys
import tempfile
import zipfile
from pathlib import Path

import httpx

from harness.browser.launch import serving

PAGES = ("klondike", "spider", "klondike/rules")


def main(name):
    target = Path(__file__).parent / name / "page.zip"
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        httpx.Client(base_url=server.origin, trust_env=False) as http,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        paths = list(PAGES)
        for path in paths:
            content = http.get(f"/{path}").raise_for_status().content
            archive.writestr(path, content)
            text = content.decode(errors="replace")
            named = re.findall(r'"/(static/[\w./-]+\.(?:js|css|svg))', text)
            named += [
                f"{path.rpartition('/')[0]}/{n}" for n in re.findall(r'"\./([\w./-]+)";', text)
            ]
            paths += [each for each in dict.fromkeys(named) if each not in paths]


if __name__ == "__main__":
    main(*sys.argv[1:])
