"""Request and response models, and their OpenAPI schemas. `Judgement` is in results.py."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, FailFast, Field, model_validator

from gramjudge.bundle.manifest import Source
from gramjudge.options import Options
from gramjudge.results import IssueType


class JudgeRequest(Options):
    """Exactly one of `text` and `sentences`."""

    text: str | None = Field(None, description="A sentence or an essay; the service splits it.")
    sentences: Annotated[list[str], FailFast()] | None = Field(
        None, description="Each gives exactly one result."
    )

    @model_validator(mode="after")
    def _require_one_source(self) -> Self:
        if (self.text is None) == (self.sentences is None):
            raise ValueError('give exactly one of "text" and "sentences"')
        return self


class ErrorDetail(BaseModel):
    code: str
    message: str


class ErrorBody(BaseModel):
    error: ErrorDetail


class Health(BaseModel):
    status: str


class Limits(BaseModel):
    max_characters: int
    max_sentences: int
    max_body_bytes: int
    max_queued_characters: int


class ModelInfo(BaseModel):
    name: str
    version: str
    licence: str
    parser: str
    threshold: float
    training_data: list[Source]
    issue_types: list[IssueType]
    message_codes: dict[str, str] = Field(description="Each code's message in English.")
    locales: list[str] = Field(description="The values of `locale`.")
    limits: Limits


def build_request_schemas() -> dict[str, dict[str, Any]]:
    """One complete schema per input field: client generators cannot merge partial `oneOf`s."""
    schema = JudgeRequest.model_json_schema()
    properties = schema["properties"]

    def build_variant(title: str, field: str, excluded_field: str) -> dict[str, Any]:
        non_null_schema = properties[field]["anyOf"][0]
        overrides = {
            field: non_null_schema | {"description": properties[field]["description"]},
            excluded_field: {"type": "null"},
        }
        return schema | {"title": title, "required": [field], "properties": properties | overrides}

    return {
        "TextRequest": build_variant("TextRequest", "text", "sentences"),
        "SentencesRequest": build_variant("SentencesRequest", "sentences", "text"),
    }


def build_error_responses(descriptions: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """OpenAPI `responses` for a mapping from status code to description."""
    return {
        status: {"model": ErrorBody, "description": description}
        for status, description in descriptions.items()
    }
