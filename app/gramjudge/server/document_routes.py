"""/extract, which reads a document's text, and /report, which renders the printable report."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from gramjudge.errors import InputError
from gramjudge.options import Markup, Options
from gramjudge.pipeline.offsets import create_offset_converter
from gramjudge.readers.documents import read_document
from gramjudge.readers.file_types import DOCUMENT_SUFFIXES
from gramjudge.results import Judgement, Sentence
from gramjudge.server.admission import AdmissionController
from gramjudge.server.authentication import Authenticator
from gramjudge.server.errors import ApiError
from gramjudge.server.request_body import parse_json_body
from gramjudge.server.schemas import build_error_responses

MAX_EXPANSION_BYTES = 10_000_000  # an XML tree takes about 25 times this much memory
MAX_NAME_LENGTH, MAX_DISMISSED_SPANS = 255, 10_000
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
# Not a strict int, which would reject 5.0, an integer in JSON Schema.
_Offset = Annotated[float, Field(strict=True, ge=0, lt=2**31)]
_ADMISSION_ERRORS = {
    401: "Wrong API key",
    408: "The body did not arrive in time",
    413: "Over a size limit",
    429: "The queue is full; see Retry-After",
}


class ExtractedDocument(BaseModel):
    text: str
    markup: Markup = Field(description="The `markup` to send to /judge with `text`.")


class ReportRequest(Options):
    """A text and the options of /judge."""

    text: str
    name: str = Field(default="essay", max_length=MAX_NAME_LENGTH, description="The heading.")
    dismissed: list[tuple[_Offset, _Offset]] = Field(
        default=[],
        max_length=MAX_DISMISSED_SPANS,
        fail_fast=True,
        description="The `start` and `end` of each issue to omit, in the unit of `offsets`.",
    )


def _render_report(fields: ReportRequest, judgement: Judgement) -> bytes:
    """`judgement` has code point offsets, whatever `fields.offsets` is."""
    # Imported lazily: Jinja2 would add 50 ms to every start.
    from gramjudge.reports.html_report import ReportDocument, render_report

    convert_offset = create_offset_converter(fields.text, 0, fields.offsets)
    dismissed_spans = set(fields.dismissed)

    def remove_dismissed_issues(sentence: Sentence) -> Sentence:
        issues = [
            issue
            for issue in sentence.issues
            if (convert_offset(issue.start), convert_offset(issue.end)) not in dismissed_spans
        ]
        return replace(sentence, issues=issues)

    sentences = [remove_dismissed_issues(sentence) for sentence in judgement.sentences]
    document = ReportDocument(
        fields.name, fields.text, replace(judgement, sentences=sentences), fields.markup
    )
    return render_report([document], fields.locale).encode()


def create_document_router(
    admission: AdmissionController, authenticator: Authenticator
) -> APIRouter:
    """The routes declare no parameters, so that authentication precedes reading the body."""
    router = APIRouter(dependencies=[Depends(authenticator.verify_bearer_token)])
    settings = admission.settings
    name_parameter = {
        "name": "name",
        "in": "query",
        "required": True,
        "description": f"The file name, which ends in one of {', '.join(DOCUMENT_SUFFIXES)}.",
        "schema": {"type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH},
        "example": "essay.txt",
    }

    def describe_body(media_type: str, schema: dict[str, object]) -> dict[str, object]:
        body = {"required": True, "content": {media_type: {"schema": schema}}}
        return {"requestBody": body, "security": [{}]}

    @router.post(
        "/extract",
        name="extract",
        responses=build_error_responses(
            _ADMISSION_ERRORS | {422: "The name is invalid, or the file cannot be read"}
        ),
        openapi_extra={
            "parameters": [name_parameter],
            **describe_body("application/octet-stream", {"type": "string", "format": "binary"}),
        },
    )
    async def extract_text(request: Request) -> ExtractedDocument:
        """Return the text of the document that is the request body."""
        name = request.query_params.get("name", "")
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise ApiError(
                "invalid_field",
                f"name has {len(name)} characters; send the file name as ?name=essay.docx, with "
                f"at most {MAX_NAME_LENGTH}",
            )
        async with admission.read_body(request) as body:
            if not body:
                raise ApiError("invalid_field", f"{name} is empty")
            read_body_as_document = partial(
                read_document,
                name,
                body,
                max_characters=settings.max_characters,
                max_expansion_bytes=MAX_EXPANSION_BYTES,
            )
            try:
                text, markup = await admission.convert_document(request, read_body_as_document)
            except InputError as error:
                raise ApiError("invalid_field", str(error)) from None
        return ExtractedDocument(text=text, markup=markup)

    @router.post(
        "/report",
        name="report",
        # With HTMLResponse as the class, FastAPI would document the errors as HTML too.
        response_class=Response,
        responses={
            200: {"content": {"text/html": {"schema": {"type": "string"}}}},
            **build_error_responses(
                _ADMISSION_ERRORS
                | {400: "The body is not JSON", 422: "A field is unknown or invalid"}
            ),
        },
        openapi_extra=describe_body("application/json", ReportRequest.model_json_schema()),
    )
    async def create_report(request: Request) -> Response:
        """Judge a text, and return a self-contained, printable page with its issues in place."""
        async with admission.read_body(request) as body:
            fields = parse_json_body(body, ReportRequest)
            options = fields.model_copy(update={"offsets": "codepoints", "evidence": "none"})
            judgement = await admission.judge_request(
                request, fields.text, options, max_sentences=settings.max_sentences
            )
            page = await admission.convert_document(
                request, partial(_render_report, fields, judgement)
            )
        return HTMLResponse(page, headers={"Content-Security-Policy": _REPORT_POLICY})

    return router
