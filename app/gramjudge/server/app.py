"""Application factory and uvicorn startup."""

import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import uvicorn
from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from joblib import cpu_count
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from gramjudge import __version__
from gramjudge.batching.scheduler import Scheduler
from gramjudge.bundle.loader import get_default_bundle_directory, load_bundle
from gramjudge.errors import InputError
from gramjudge.judge import Judge
from gramjudge.server import logs
from gramjudge.server.admission import AdmissionController
from gramjudge.server.authentication import Authenticator
from gramjudge.server.document_routes import create_document_router
from gramjudge.server.errors import ApiError
from gramjudge.server.health import PROBE_SENTENCE
from gramjudge.server.languagetool.routes import create_languagetool_router
from gramjudge.server.metrics import MULTIPROCESS_DIRECTORY_VARIABLE, record_batch
from gramjudge.server.middleware import RequestMiddleware
from gramjudge.server.page import mount_page
from gramjudge.server.protocol import HttpProtocol
from gramjudge.server.routes import create_judge_router
from gramjudge.server.schemas import build_request_schemas
from gramjudge.server.settings import Settings

SHUTDOWN_TIMEOUT_SECONDS = 45  # must fit the grace period in docs/kubernetes.yaml
MAX_HEADER_BYTES = 80_000  # includes the query string, which holds the text of GET /v2/check


def create_app(settings: Settings | None = None, judge: Judge | None = None) -> FastAPI:
    settings = settings or Settings()
    threads = settings.threads or max(1, cpu_count() // settings.workers)
    judge = judge or Judge(settings.model, threads=threads)
    judge.judge(PROBE_SENTENCE)  # compiles or loads the Numba kernels before the first request
    scheduler = Scheduler(judge.pipeline.process_batch, judge.threads, record_batch)
    admission = AdmissionController(judge, scheduler, settings)
    authenticator = Authenticator(settings.api_key)

    @asynccontextmanager
    async def manage_lifespan(_: FastAPI) -> AsyncIterator[None]:
        gc.freeze()  # the model's tables never become garbage, and scanning them stalls requests
        yield

    app: FastAPI = FastAPIOffline(
        title="gramjudge",
        version=__version__,
        description="Judges whether English sentences are grammatical, and shows why.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=manage_lifespan,
        # OpenTelemetry records query strings and exception messages, which may hold request text.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.include_router(create_judge_router(admission, authenticator))
    app.include_router(create_languagetool_router(admission, authenticator))
    app.include_router(create_document_router(admission, authenticator))
    mount_page(app)

    # The body limit middleware would replace a returned 413 with its own plain text.
    @app.exception_handler(HTTPException)
    async def raise_api_error(_: Request, error: HTTPException) -> NoReturn:
        if error.status_code == 413:
            raise ApiError(
                "body_too_large",
                f"the body is over the limit of {settings.max_body_bytes} bytes; send the text in "
                "parts",
            )
        code = "method_not_allowed" if error.status_code == 405 else "not_found"
        message = f"{error.detail}; /docs lists the routes and their methods"
        raise ApiError(code, message, error.headers)

    # Innermost first. CORS is outermost, so that error responses get its headers too.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=settings.max_body_bytes)
    app.add_middleware(RequestMiddleware)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Request-ID"],
        )
    app.openapi()["components"]["schemas"] |= build_request_schemas()
    return app


def build_uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        "http": partial(HttpProtocol, header_timeout=settings.upload_timeout),
        "ws": "none",
        "h11_max_incomplete_event_size": MAX_HEADER_BYTES,
        "log_config": logs.CONFIG,
        "access_log": False,  # a query string may hold request text
        "server_header": False,
        "timeout_graceful_shutdown": SHUTDOWN_TIMEOUT_SECONDS,
        "timeout_worker_healthcheck": 60,  # the first start compiles the Numba kernels
    }


def serve(settings: Settings) -> None:
    options = build_uvicorn_options(settings)
    if settings.workers == 1:
        return uvicorn.run(create_app(settings), **options)
    load_bundle(
        settings.model or get_default_bundle_directory()
    )  # raise BundleError once, not in each worker
    try:
        metrics_directory = TemporaryDirectory(prefix="gramjudge-metrics-")
    except OSError as error:
        raise InputError(
            f"workers is {settings.workers}, which needs a writable directory for the shared "
            f"metrics; set TMPDIR to one, or use one worker ({error})"
        ) from None
    with metrics_directory as path:
        os.environ |= {MULTIPROCESS_DIRECTORY_VARIABLE: path, **settings.to_environment()}
        uvicorn.run(f"{__name__}:create_app", factory=True, **options)
