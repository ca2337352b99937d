"""The server process and HTTP client that the benchmark and the soak test share."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "gramjudge"]


def send_http_request(
    connection: HTTPConnection, path: str, body: bytes | None = None
) -> tuple[int, bytes]:
    connection.request("GET" if body is None else "POST", path, body)
    response = connection.getresponse()
    return response.status, response.read()


class Server:
    def __init__(self, process: psutil.Popen, port: int, started: float) -> None:
        self._process, self._port = process, port
        while True:
            if process.poll() is not None:
                raise RuntimeError("the server did not start; try `gramjudge serve`")
            with suppress(ConnectionError):
                if send_http_request(self.connect(), "/health")[0] == 200:
                    break
            time.sleep(0.02)
        self.start_seconds = time.perf_counter() - started

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self._port, timeout=300)

    def read_megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6

    def read_peak_megabytes(self) -> float:
        """Return the peak resident memory since the previous call. Linux only."""
        process_directory = Path(f"/proc/{self._process.pid}")
        peak = (
            int((process_directory / "status").read_text().partition("VmHWM:")[2].split()[0])
            * 1024
            / 1e6
        )
        (process_directory / "clear_refs").write_text("5")
        return peak


@contextmanager
def run_server() -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    started = time.perf_counter()
    process = psutil.Popen([*COMMAND, "serve", "--port", str(port)], stderr=subprocess.DEVNULL)
    try:
        yield Server(process, port, started)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        process.wait()
