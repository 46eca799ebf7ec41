"""The manifest and its icons."""

import re
import struct

import httpx


def test_the_page_names_a_manifest_whose_icons_have_their_sizes(server):
    with httpx.Client(base_url=server.origin, trust_env=False) as http:
        links = dict(re.findall(r'<link rel="([\w-]+)" href="([^"]+)"', http.get("/").text))
        manifest = http.get(links["manifest"])
        assert manifest.headers["content-type"] == "application/manifest+json"
        sizes = {icon["src"]: icon["sizes"] for icon in manifest.json()["icons"]}
        sizes[links["apple-touch-icon"]] = "180x180"
        assert set(sizes.values()) == {"180x180", "192x192", "512x512"}
        for path, size in sizes.items():
            icon = http.get(path)
            assert icon.headers["content-type"] == "image/png"
            assert "{}x{}".format(*struct.unpack(">II", icon.content[16:24])) == size
