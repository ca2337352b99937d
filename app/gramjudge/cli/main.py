"""The `gramjudge` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import os
import sys
import traceback
from contextlib import suppress
from importlib.metadata import entry_points
from typing import Annotated, NoReturn, cast

import typer

from gramjudge import __version__
from gramjudge.cli.check import EXIT_FAILURE, check
from gramjudge.errors import GramjudgeError
from gramjudge.escaping import replace_controls
from gramjudge.server.command import serve

EXIT_BROKEN_PIPE = 141  # 128 + SIGPIPE, as a shell reports it

# A traceback with local variables would print the user's text.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def print_version(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Judges whether English sentences are grammatical, and shows why."""
    if version:
        typer.echo(f"gramjudge {__version__}")
        raise typer.Exit


app.command()(serve)
app.command()(check)
for entry_point in entry_points(group="gramjudge.commands"):  # declared in pyproject.toml
    app.command(entry_point.name)(entry_point.load())


def _exit_with_status(status: int, message: str = "") -> NoReturn:
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        for line in message.splitlines():
            typer.echo(replace_controls(line), err=True)
    # Discard output that could not be written: a failed flush at shutdown would set status 120.
    null_descriptor = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(null_descriptor, descriptor)
    sys.exit(status)


def main() -> None:
    """Run a command. Status 1 means "errors found", so no failure may exit with it."""
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 (None if started with `>&-`)
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app()
    except SystemExit as error:
        if isinstance(error.__context__, BrokenPipeError):  # Typer and Rich exit with 1
            _exit_with_status(EXIT_BROKEN_PIPE)
        raise
    except (GramjudgeError, OSError) as error:
        _exit_with_status(EXIT_FAILURE, f"gramjudge: {error}")
    except Exception:
        _exit_with_status(EXIT_FAILURE, traceback.format_exc())
