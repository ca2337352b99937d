"""Parses and validates a JSON request body."""

import orjson
from pydantic import BaseModel, ValidationError

from gramjudge.errors import format_validation_error
from gramjudge.server.errors import ApiError


def parse_json_body[Model: BaseModel](body: bytes, model: type[Model]) -> Model:
    try:
        return model.model_validate(orjson.loads(body.removeprefix(b"\xef\xbb\xbf")))
    except orjson.JSONDecodeError as error:
        raise ApiError(
            "unreadable_body", f'Invalid JSON: {error}; send UTF-8 JSON such as {{"text": "..."}}'
        ) from None
    except ValidationError as error:
        raise ApiError("invalid_field", format_validation_error(error)) from None
