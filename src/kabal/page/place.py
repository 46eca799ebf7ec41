"""Where a page is shown."""

from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass(frozen=True)
class Place:
    """A site's root and version, and the host of the page, as `common/site.js` reads them."""

    root: str = "/"
    version: str = ""
    host: str = "server"

    @property
    def static(self) -> str:
        """The folder of scripts, styles and art."""
        stored = "" if self.host == "server" else f"device/{self.version}/"
        return f"{self.root}{stored}static/"

    @property
    def manifest(self) -> str:
        """An address that outlasts versions, as an app on the home screen must."""
        return f"{self.static if self.host == 'server' else self.root}manifest.webmanifest"

    def link(self, kept_language: str | None, path: str, **query: object) -> str:
        """Make an address under the root. It keeps a language that only a link asked for."""
        if kept_language:
            query.setdefault("lang", kept_language)
        return f"{self.root}{path}?{urlencode(query)}".removesuffix("?")
