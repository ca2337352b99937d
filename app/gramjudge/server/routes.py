"""/judge, /health, /model and /metrics. The router includes /rules."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import get_args

import orjson
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from prometheus_client import CONTENT_TYPE_LATEST

from gramjudge import __version__
from gramjudge.correction.messages import MESSAGES
from gramjudge.locales.tags import LOCALES
from gramjudge.results import IssueType, Judgement
from gramjudge.server.admission import AdmissionController
from gramjudge.server.authentication import Authenticator
from gramjudge.server.health import check_health
from gramjudge.server.metrics import render_metrics
from gramjudge.server.note_routes import create_note_router
from gramjudge.server.request_body import parse_json_body
from gramjudge.server.schemas import (
    Health,
    JudgeRequest,
    Limits,
    ModelInfo,
    build_error_responses,
    build_request_schemas,
)

SENTENCES_PER_CHUNK = 100
_OPTIONAL_SECURITY: dict[str, object] = {"security": [{}]}  # appended to the bearer scheme
_REQUEST_BODY = {
    "required": True,
    "content": {
        "application/json": {
            "schema": {
                "oneOf": [
                    {"$ref": f"#/components/schemas/{name}"} for name in build_request_schemas()
                ]
            },
            "example": {"text": "Our two dogs barks at night. We do not mind."},
        }
    },
}
_JUDGE_ERRORS = {
    400: "The body is not JSON",
    401: "Wrong API key",
    408: "The body did not arrive in time",
    413: "Over a size limit",
    422: "A field is unknown or invalid",
    429: "The queue is full; see Retry-After",
}


async def _serialise_in_chunks(judgement: Judgement) -> AsyncIterator[bytes]:
    """The bytes of `orjson.dumps(judgement)`, which exceed 30 MB with `evidence="full"`."""
    head, tail = orjson.dumps(replace(judgement, sentences=[])).rsplit(b"[]", 1)
    for start in range(0, len(judgement.sentences), SENTENCES_PER_CHUNK):
        items = orjson.dumps(judgement.sentences[start : start + SENTENCES_PER_CHUNK])[1:-1]
        yield (b"," if start else head + b"[") + items
    yield b"]" + tail


def create_judge_router(admission: AdmissionController, authenticator: Authenticator) -> APIRouter:
    """Each route's `name` sets its operation ID, from which generated clients take their names."""
    router, settings = APIRouter(), admission.settings
    authentication = [Depends(authenticator.verify_bearer_token)]

    # A body parameter would make FastAPI read the body before authentication and admission.
    @router.post(
        "/judge",
        name="judge",
        dependencies=authentication,
        response_model=Judgement,
        responses=build_error_responses(_JUDGE_ERRORS),
        openapi_extra={"requestBody": _REQUEST_BODY, **_OPTIONAL_SECURITY},
    )
    async def judge_text(request: Request) -> Response:
        """Judge whether each sentence is grammatical, and show why."""
        async with admission.read_body(request) as body:
            fields = parse_json_body(body, JudgeRequest)
            source = fields.text if fields.text is not None else fields.sentences or []
            judgement = await admission.judge_request(
                request, source, fields, max_sentences=settings.max_sentences
            )
        if len(judgement.sentences) <= SENTENCES_PER_CHUNK:
            return Response(orjson.dumps(judgement), media_type="application/json")
        return StreamingResponse(_serialise_in_chunks(judgement), media_type="application/json")

    @router.get(
        "/health", name="health", responses=build_error_responses({503: "The model is failing"})
    )
    async def get_health() -> Health:
        """200 once a test sentence has been judged."""
        await check_health(admission.judge, admission.scheduler)
        return Health(status="ok")

    @router.get(
        "/model",
        name="model",
        dependencies=authentication,
        responses=build_error_responses({401: "Wrong API key"}),
        openapi_extra=_OPTIONAL_SECURITY,
    )
    async def get_model_info() -> ModelInfo:
        """The loaded bundle, its message templates, the locales and the request limits."""
        return ModelInfo(
            **admission.judge.bundle.manifest.model_dump(include=set(ModelInfo.model_fields)),
            version=__version__,
            issue_types=list(get_args(IssueType)),
            message_codes=MESSAGES,
            locales=list(LOCALES),
            limits=Limits.model_validate(settings, from_attributes=True),
        )

    @router.get("/metrics", include_in_schema=False)
    async def get_metrics() -> Response:
        return Response(render_metrics(), media_type=CONTENT_TYPE_LATEST)

    router.include_router(create_note_router())
    return router
