"""Loads the server at twice its capacity. Requires correct or 429 responses, and flat memory."""

import argparse
import json
import sys
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from gramjudge_training.corpora.text import read_essays
from harness import Server, run_server, send_http_request

ESSAYS = 80
MAX_GROWTH = 1.05


def fetch_response(server: Server, path: str, body: bytes | None = None) -> tuple[int, bytes]:
    with closing(server.connect()) as connection:
        return send_http_request(connection, path, body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("essays", type=Path, help='JSON Lines with a "text" field')
    parser.add_argument("--minutes", type=float, default=10)
    arguments = parser.parse_args()
    essays = read_essays(arguments.essays)[-ESSAYS:]
    bodies = [
        json.dumps({"text": text}).encode() for essay in essays for text in (essay, essay[:90])
    ]
    with run_server() as server, ThreadPoolExecutor(2000) as pool:
        started = time.monotonic()
        with ThreadPoolExecutor(4) as baseline_pool:
            expected = list(
                baseline_pool.map(lambda body: fetch_response(server, "/judge", body), bodies)
            )
        interval = (time.monotonic() - started) / len(bodies) / 2

        def classify_response(index: int) -> str:
            try:
                status, body_bytes = fetch_response(server, "/judge", bodies[index])
            except OSError as error:
                return type(error).__name__
            return (
                "correct"
                if (200, body_bytes) == expected[index]
                else "429"
                if status == 429
                else "incorrect"
            )

        random, started, responses = Random(0), time.monotonic(), list[Future[str]]()
        samples, checks = list[float](), []
        while (elapsed := time.monotonic() - started) < 60 * arguments.minutes:
            time.sleep(max(0, len(responses) * interval - elapsed))
            responses.append(pool.submit(classify_response, random.randrange(len(bodies))))
            if elapsed >= len(samples):
                samples.append(server.read_megabytes())
                checks.append(pool.submit(fetch_response, server, "/health"))
        outcomes = Counter(response.result() for response in responses)
        healthy = sum(check.result()[0] == 200 for check in checks)
    tenth = max(1, len(samples) // 10)
    peaks = [
        round(max(samples[offset : offset + tenth])) for offset in range(0, len(samples), tenth)
    ]
    print(f"{len(responses)} requests at {1 / interval:.1f} a second: {dict(outcomes)}")
    print(f"/health returned 200 to {healthy} of {len(checks)} checks")
    print(f"peak resident MB in each tenth of the run: {peaks}")
    passed = outcomes.keys() == {"correct", "429"} and healthy == len(checks)
    sys.exit(0 if passed and peaks[-1] <= MAX_GROWTH * peaks[2] else 1)


if __name__ == "__main__":
    main()
