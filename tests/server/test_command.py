import pytest
import typer
from typer.testing import CliRunner

from gramjudge.server.command import serve
from gramjudge.server.settings import Settings


@pytest.fixture
def application():
    application = typer.Typer(add_completion=False)
    application.command()(serve)
    return application


def test_help_lists_every_setting_with_its_default(application):
    output = CliRunner().invoke(application, ["--help"], env={"COLUMNS": "200"}).output
    assert all(f"--{name.replace('_', '-')} " in output for name in Settings.model_fields)
    assert f"Default: {Settings().max_characters}." in output


def test_a_flag_overrides_its_variable(application, monkeypatch):
    received = []
    monkeypatch.setattr("gramjudge.server.app.serve", received.append)
    variables = {"GRAMJUDGE_PORT": "1", "GRAMJUDGE_WORKERS": "3"}
    CliRunner().invoke(application, ["--port", "2", "--cors-origins", "a, b/"], env=variables)
    assert received == [Settings(port=2, workers=3, cors_origins=["a", "b"])]


def test_an_invalid_flag_is_named(application):
    assert "workers is '0'" in str(CliRunner().invoke(application, ["--workers", "0"]).exception)
