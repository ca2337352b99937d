"""HTTP errors, rendered as JSON or, under /v2, as LanguageTool's plain text."""

from collections.abc import Mapping

from starlette.responses import JSONResponse, PlainTextResponse, Response

STATUS_CODES = {
    "unreadable_body": 400, "bad_parameter": 400, "wrong_api_key": 401, "not_found": 404,
    "method_not_allowed": 405, "body_timeout": 408, "body_too_large": 413, "text_too_long": 413,
    "too_many_sentences": 413, "invalid_field": 422, "queue_full": 429,
    "client_disconnected": 499, "internal_error": 500, "model_unavailable": 503,
}  # fmt: skip
_DEFAULT_HEADERS = {
    "wrong_api_key": {"WWW-Authenticate": "Bearer"},
    "body_timeout": {"Connection": "close"},
    "queue_full": {"Retry-After": "1"},
}
_LANGUAGETOOL_STATUS_CODES = {401: 403, 422: 400}


class ApiError(Exception):
    """`code` is a key of `STATUS_CODES`. `RequestMiddleware` sends the response."""

    def __init__(self, code: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.code, self.headers = code, headers or _DEFAULT_HEADERS.get(code)

    def build_response(self, path: str) -> Response:
        status, message = STATUS_CODES[self.code], str(self).encode(errors="replace").decode()
        if path.startswith("/v2/"):
            return PlainTextResponse(
                f"Error: {message}", _LANGUAGETOOL_STATUS_CODES.get(status, status), self.headers
            )
        return JSONResponse(
            {"error": {"code": self.code, "message": message}}, status, self.headers
        )
