"""Request ID, access log, request metrics, and conversion of exceptions to error responses."""

import re
import time
from uuid import uuid4

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gramjudge.server import metrics
from gramjudge.server.errors import ApiError
from gramjudge.server.logs import logger

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_UNLOGGED_ROUTES = ("/health", "/metrics")


class RequestMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        supplied_id = Headers(scope=scope).get("x-request-id", "")
        request_id = supplied_id if _REQUEST_ID.fullmatch(supplied_id) else uuid4().hex
        start_time, status = time.perf_counter(), 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                extra_headers = [
                    (b"x-request-id", request_id.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
                message["headers"] = [*message["headers"], *extra_headers]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:
            if not isinstance(error, ApiError):
                logger.exception("request failed", extra={"fields": {"request_id": request_id}})
                error = ApiError(
                    "internal_error", f"internal error; see request {request_id} in the log"
                )
            if not status:
                await error.build_response(scope["path"])(scope, receive, send_with_id)
        # Log the route pattern, because the path and query string may contain request text.
        route, seconds = (
            getattr(scope.get("route"), "path", "other"),
            time.perf_counter() - start_time,
        )
        metrics.REQUESTS.labels(route, status).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(seconds)
        if route not in _UNLOGGED_ROUTES or status != 200:
            fields = {
                "request_id": request_id,
                "route": route,
                "status": status,
                "ms": round(1000 * seconds, 1),
            }
            logger.info("request", extra={"fields": fields})
