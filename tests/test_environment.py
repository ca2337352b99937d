"""No interface sends telemetry, and the server needs no writable directory."""

import os
import select
import shutil
import socket
import subprocess
import sys

import httpx
import pytest

from support import COMMAND, serve_in_subprocess

# The language identifier is imported lazily, for the second sentence.
TEXT = "She go to school every day. Das Wetter ist heute wirklich sehr schön."
# Remounts every file system read-only in a private mount namespace, then runs the arguments.
REMOUNT_SCRIPT = """
findmnt --list --noheadings --output TARGET | while read -r target; do
  case $target in /proc*|/sys*) ;; *) mount -o remount,bind,ro "$target" 2>/dev/null ;; esac
done
for directory in /tmp /dev/shm . "$HOME"; do [ -w "$directory" ] && exit 1; done
exec "$@"
"""
READ_ONLY_WRAPPER = ["unshare", "--map-root-user", "--mount", "sh", "-c", REMOUNT_SCRIPT, "sh"]


@pytest.fixture
def monitored_environment(tmp_path):
    """Variables for a subprocess. The test fails if it connects to the proxy or writes to HOME."""
    home = tmp_path / "home"
    home.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy_url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        # An allowlist, so that the subprocess inherits no opt-out variable.
        environment = {
            name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ
        }
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            environment |= {name: proxy_url, name.upper(): proxy_url}
        yield environment | {
            "HOME": str(home),
            "FASTAPI_OTEL_AUTO_CONFIGURE": "true",
            "OTEL_EXPORTER_OTLP_ENDPOINT": proxy_url,
        }
        assert not select.select([proxy], [], [], 0)[0], "the proxy received a connection"
    assert not [
        path for path in home.rglob("*") if path.is_file() and "matplotlib" not in path.parts
    ]


@pytest.mark.parametrize(
    "script",
    [
        f"import gramjudge; gramjudge.Judge().judge({TEXT!r})",
        f"import spacy; nlp = spacy.blank('en'); nlp.add_pipe('gramjudge'); nlp({TEXT!r})",
        "import gramjudge_training.neural.export, onnxruntime, huggingface_hub.constants as hub; "
        "assert hub.HF_HUB_DISABLE_TELEMETRY",
    ],
    ids=["library", "spacy", "training"],
)
def test_python_interfaces_send_no_telemetry(monitored_environment, script):
    subprocess.run([sys.executable, "-c", script], env=monitored_environment, check=True)


def test_check_and_its_workers_send_no_telemetry(monitored_environment):
    result = subprocess.run(
        [*COMMAND, "check", "--jobs", "2"],
        input=TEXT.encode(),
        env=monitored_environment,
        capture_output=True,
    )
    assert result.returncode == 1 and b"goes" in result.stdout, result.stderr


def test_the_server_and_its_workers_send_no_telemetry(monitored_environment):
    with serve_in_subprocess("--workers", 2, env=monitored_environment) as (url, process):
        response = httpx.post(f"{url}/judge", json={"text": TEXT}, trust_env=False, timeout=60)
        process.terminate()
        log = process.communicate()[1]
    assert response.json()["grammatical"] is False
    assert "telemetry" not in log.lower()


def test_the_server_runs_on_a_read_only_file_system():
    if not shutil.which("unshare") or subprocess.run([*READ_ONLY_WRAPPER, "true"]).returncode:
        pytest.skip("requires unprivileged mount namespaces")
    with serve_in_subprocess(wrapper=READ_ONLY_WRAPPER) as (url, _):
        response = httpx.post(f"{url}/judge", json={"text": TEXT}, trust_env=False, timeout=60)
    statuses = [sentence["status"] for sentence in response.json()["sentences"]]
    assert statuses == ["judged", "not_english"]
