"""Uvicorn's fast HTTP parser, with the limit on a request's head that it lacks."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD_KB = 64

_MOST_BYTES = LARGEST_HEAD_KB * 10**3
# Closing on a client that is still sending would reset the connection, and lose the answer.
_LINGER_SECONDS = 2
_CAUSE = b"A request's address and headers can be at most %d kB." % LARGEST_HEAD_KB
_REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: text/plain; charset=utf-8\r\n"
    b"content-length: %d\r\n"
    b"connection: close\r\n\r\n%s" % (len(_CAUSE), _CAUSE)
)


class BoundedHeads(HttpToolsProtocol):
    """Counts what comes outside a body, as the parser gathers that in memory."""

    _room = _MOST_BYTES

    def data_received(self, data: bytes) -> None:
        while data and self._room and not self.transport.is_closing():
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)
            if not self._room:
                self._refuse()

    def on_headers_complete(self) -> None:
        self._room = _MOST_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = _MOST_BYTES
        super().on_body(body)

    def _refuse(self) -> None:
        self.logger.warning("Refused a request with a head of over %d kB", LARGEST_HEAD_KB)
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            self.transport.close()
        else:
            self.transport.write(_REFUSAL)
            self.loop.call_later(_LINGER_SECONDS, self.transport.close)
