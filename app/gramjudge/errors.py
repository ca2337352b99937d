"""Exceptions for errors that the user can correct, and the formatting of validation errors."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

MAX_REPORTED_ERRORS = 5


class GramjudgeError(Exception):
    """Base class. The message names the cause and is shown without a traceback."""


class BundleError(GramjudgeError):
    """A bundle is missing, corrupted or of a newer format."""


class InputError(GramjudgeError, ValueError):
    """A file or an option is invalid."""


def format_validation_error(error: ValidationError) -> str:
    """Format the first errors as one message that names each field and its value."""
    messages = []
    for detail in error.errors()[:MAX_REPORTED_ERRORS]:
        field = ".".join(map(str, detail["loc"]))
        reason = detail["msg"].removeprefix("Value error, ")
        if detail["type"] == "extra_forbidden":
            messages.append(f"unknown field {field[:60]!r}; remove it, or check its spelling")
        elif field:
            messages.append(f"{field} is {repr(detail['input'])[:60]}: {reason}")
        else:
            messages.append(reason)
    return "; ".join(messages)
