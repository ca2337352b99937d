"""The `gramjudge serve` command. Its flags, help and defaults are generated from `Settings`."""

from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from gramjudge.errors import InputError, format_validation_error
from gramjudge.server.settings import Settings


def serve(**flags: Any) -> None:
    """Start the service. Each flag is also a variable, such as GRAMJUDGE_API_KEY."""
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise InputError(format_validation_error(error)) from None
    from gramjudge.server import app  # slow to import, and `--help` does not need it

    app.serve(settings)


def _build_flag(name: str, field: FieldInfo) -> Parameter:
    """A string flag that defaults to None, so that `Settings` parses it or reads the variable."""
    default_text = f" Default: {field.default}." if field.default else ""
    option = typer.Option(help=f"{field.description}{default_text}", metavar="VALUE")
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )


serve.__signature__ = Signature(  # type: ignore[attr-defined]
    [_build_flag(name, field) for name, field in Settings.model_fields.items()]
)
