"""How this server is reached."""

from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True)
class Site:
    """What the application must know of the command that started it."""

    domains: frozenset[str] = frozenset()
    lan_address: str | None = None
    workers: int = 1
    version: str = ""
    """That of the bundle to serve. With none, the server is always the host."""

    def answers_to(self, host: str) -> bool:
        """Whether a name is ours. A stranger can point a public name here, but no other kind."""
        name = host.rstrip(".")
        if name in self.domains or "." not in name or name.endswith((".localhost", ".local")):
            return True
        try:
            ip_address(name)
        except ValueError:
            return False
        return True


def is_loopback(host: str) -> bool:
    """Whether a name means "this machine" to whoever uses it."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
