"""The health check behind /health and /v2/healthcheck."""

import asyncio

from gramjudge.batching.scheduler import Scheduler
from gramjudge.judge import Judge
from gramjudge.options import Options
from gramjudge.server.errors import ApiError

PROBE_SENTENCE = "The judge are ready to chek this sentence."


async def check_health(judge: Judge, scheduler: Scheduler) -> None:
    """Raise `model_unavailable` if the last batch failed and `PROBE_SENTENCE` fails too."""
    if not scheduler.last_batch_failed:
        return
    try:
        await asyncio.wrap_future(
            scheduler.submit(judge.create_job(PROBE_SENTENCE, Options()).tasks)
        )
    except Exception as error:
        raise ApiError(
            "model_unavailable", "the model fails on a test sentence; see the log"
        ) from error
