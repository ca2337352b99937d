"""The server as a process: signals, workers, memory, and the Kubernetes manifest."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from gramjudge.server.app import SHUTDOWN_TIMEOUT_SECONDS
from gramjudge.server.settings import Settings
from support import (
    get_queued_characters,
    read_status,
    serve_in_subprocess,
    start_upload,
    wait_until,
)

SENTENCES = {"sentences": ["Zanzibar is a secret island."] * 900}


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_completes_admitted_work_and_logs_contain_no_text(workers):
    environment = os.environ | {"GRAMJUDGE_UPLOAD_TIMEOUT": "5"}
    with (
        serve_in_subprocess("--workers", workers, env=environment) as (url, process),
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
        ThreadPoolExecutor() as pool,
    ):
        client.get(
            "/v2/check",
            params={"text": "Zanzibar is secret.", "language": "en"},
            headers={"X-Request-ID": "abc-1"},
        )
        with start_upload(url, "/judge", 100, b"{") as incomplete_upload:
            pending = pool.submit(client.post, "/judge", json=SENTENCES)
            wait_until(lambda: get_queued_characters(client))
            process.send_signal(signal.SIGTERM)
            assert len(pending.result().json()["sentences"]) == 900
            assert read_status(incomplete_upload) == 408
            log = process.communicate(timeout=SHUTDOWN_TIMEOUT_SECONDS)[1]
    assert "Zanzibar" not in log
    assert "abc-1" in {json.loads(line).get("request_id") for line in log.splitlines()}


def test_a_killed_workers_queue_is_removed_from_the_metrics():
    with (
        serve_in_subprocess("--workers", 2) as (url, process),
        httpx.Client(base_url=url, trust_env=False, timeout=120) as client,
    ):
        body = json.dumps(SENTENCES).encode()
        with start_upload(url, "/judge", len(body), body) as connection:
            wait_until(lambda: get_queued_characters(client))
            worker = next(
                child
                for child in psutil.Process(process.pid).children()
                if connection.getsockname() in {peer.raddr for peer in child.net_connections()}
            )
            worker.kill()
            wait_until(lambda: not worker.is_running())
        metrics = httpx.get(f"{url}/metrics", trust_env=False, timeout=120).text
        assert "gramjudge_queued_characters 0.0" in metrics


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory from /proc")
def test_an_invalid_request_adds_less_than_100_mb():
    nested_lists = "[" + ",".join(["[" * 100 + "]" * 100] * 7_400) + "]"
    integers = "[" + "1," * 749_000 + "1]"
    requests = [
        *(("/judge", f'{{"{field}":{integers}}}') for field in ("ignore", "words", "sentences")),
        ("/judge", "{" + ",".join(f'"{index:x}":1' for index in range(150_000)) + "}"),
        ("/judge", f'{{"text":{nested_lists}}}'),
        ("/v2/check", f'language=en&data={{"text":{nested_lists}}}'),
        ("/v2/check", f'language=en&data={{"annotation":{integers}}}'),
    ]
    with serve_in_subprocess() as (url, process):
        for path, body in requests:
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # resets VmHWM
            initial_bytes = psutil.Process(process.pid).memory_info().rss
            response = httpx.post(url + path, content=body, trust_env=False, timeout=60)
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak_bytes = 1024 * int(status.partition("VmHWM:")[2].split()[0])
            assert response.status_code in (400, 422), body[:40]
            assert peak_bytes - initial_bytes < 100e6, body[:40]


def test_the_manifest_is_secure_and_allows_a_graceful_shutdown():
    manifest = Path(__file__).parents[2] / "docs" / "kubernetes.yaml"
    pod = next(yaml.safe_load_all(manifest.read_text()))["spec"]["template"]["spec"]
    container = pod["containers"][0]
    pre_stop_seconds = int(container["lifecycle"]["preStop"]["exec"]["command"][1])
    assert Settings().upload_timeout < SHUTDOWN_TIMEOUT_SECONDS
    assert pre_stop_seconds + SHUTDOWN_TIMEOUT_SECONDS < pod["terminationGracePeriodSeconds"]
    assert container["securityContext"]["readOnlyRootFilesystem"]
    assert not container["env"][0]["valueFrom"]["secretKeyRef"].get("optional")
