"""LanguageTool's `data` parameter: text with markup that is not checked but counts in offsets."""

from collections.abc import Sequence
from typing import Annotated, Self, TypedDict

import orjson
from pydantic import AfterValidator, BaseModel, FailFast, ValidationError, model_validator

from gramjudge.correction.text_edits import TextEdit
from gramjudge.errors import format_validation_error
from gramjudge.markup.prose import ProseBuilder
from gramjudge.markup.source_edits import map_edit
from gramjudge.server.errors import ApiError


# Not a BaseModel: a body can hold 100,000 annotations, and a dict is several times smaller.
class _Annotation(TypedDict, total=False):
    text: str | None
    markup: str | None
    interpretAs: str | None


def _validate_annotation(annotation: _Annotation) -> _Annotation:
    has_text, has_markup = annotation.get("text") is not None, annotation.get("markup") is not None
    if has_text == has_markup or (has_text and annotation.get("interpretAs") is not None):
        raise ValueError(
            "an annotation needs either 'text', or 'markup' with an optional 'interpretAs'"
        )
    return annotation


class _Data(BaseModel):
    text: str | None = None
    annotation: (
        Annotated[list[Annotated[_Annotation, AfterValidator(_validate_annotation)]], FailFast()]
        | None
    ) = None

    @model_validator(mode="after")
    def _require_text_or_annotation(self) -> Self:
        if (self.text is None) == (self.annotation is None):
            raise ValueError("'data' needs exactly one of 'text' and 'annotation'")
        return self


class AnnotatedText:
    """`plain_text` is what is judged. `document` includes the markup, and offsets index it."""

    def __init__(self, annotations: Sequence[_Annotation]) -> None:
        parts = [item.get("text") or item.get("markup") or "" for item in annotations]
        builder, start = ProseBuilder("".join(parts)), 0
        for annotation, part in zip(annotations, parts, strict=True):
            if annotation.get("text"):
                builder.add_text(start, part)
            else:
                builder.add_decoded(start, start + len(part), annotation.get("interpretAs") or "")
            start += len(part)
        self._prose = builder.build_prose()
        self.plain_text, self.document = self._prose.text, self._prose.source

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls([{"text": text}])

    @classmethod
    def from_data(cls, data: str) -> Self:
        try:
            # model_validate_json would hold two copies of the parsed values.
            parsed = _Data.model_validate(orjson.loads(data))
        except orjson.JSONDecodeError as error:
            raise ApiError("bad_parameter", f"'data' is not valid JSON: {error}") from None
        except ValidationError as error:
            raise ApiError(
                "bad_parameter", f"'data' is not valid: {format_validation_error(error)}"
            ) from None
        return cls([{"text": parsed.text}] if parsed.annotation is None else parsed.annotation)

    def to_document_span(self, start: int, end: int) -> tuple[int, int]:
        """Map the non-empty plain text span [start, end) to a span of `document`."""
        return self._prose.to_source_span(start, end)

    def map_replacements(self, start: int, end: int, replacements: Sequence[str]) -> list[str]:
        """Convert replacements of the plain text span [start, end) to those of its document span.

        A replacement is omitted if it would change markup.
        """
        first, last = self.to_document_span(start, end)
        if self.document[first:last] == self.plain_text[start:end]:
            return list(replacements)
        edits = (map_edit(self._prose, TextEdit(start, end, text)) for text in replacements)
        return [edit.text for edit in edits if edit and (edit.start, edit.end) == (first, last)]
