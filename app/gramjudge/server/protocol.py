"""The HTTP/1.1 protocol that uvicorn runs."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol


class HttpProtocol(H11Protocol):
    """h11, with a timeout of `header_timeout` seconds for each request's headers.

    uvicorn's httptools protocol discards the body of a request with `Upgrade: h2c`, which Java's
    HttpClient and `curl --http2` send (Kludex/uvicorn#2722).
    """

    def __init__(self, *args: Any, header_timeout: float, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._header_timeout = header_timeout

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_header_timer()

    def on_response_complete(self) -> None:
        self._header_timer.cancel()
        self._start_header_timer()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._header_timer.cancel()
        super().connection_lost(exc)

    def _start_header_timer(self) -> None:
        self._header_timer = self.loop.call_later(self._header_timeout, self._close_unless_active)

    def _close_unless_active(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()

    def _unsupported_upgrade_warning(self) -> None:
        """Do not log: a server may ignore `Upgrade`, and Java sends it with every request."""
