"""API key verification."""

from hmac import compare_digest
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import SecretStr

from gramjudge.server.errors import ApiError

BearerCredentials = Annotated[
    HTTPAuthorizationCredentials | None, Depends(HTTPBearer(scheme_name="key", auto_error=False))
]


class Authenticator:
    """Accepts every request when `api_key` is None."""

    def __init__(self, api_key: SecretStr | None) -> None:
        self._api_key = api_key

    async def verify_bearer_token(self, bearer: BearerCredentials) -> None:
        """FastAPI dependency. It runs before the route reads the body."""
        self.verify_key(bearer.credentials if bearer else "")

    def verify_key(self, supplied_key: str) -> None:
        if self._api_key is None:
            return
        if not compare_digest(supplied_key.encode(), self._api_key.get_secret_value().encode()):
            raise ApiError(
                "wrong_api_key", 'the API key is missing or wrong; send "Authorization: Bearer KEY"'
            )
