"""Request options. Every interface validates them with this model."""

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal, TypedDict

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from gramjudge.errors import MAX_REPORTED_ERRORS, InputError, format_validation_error
from gramjudge.locales.tags import DEFAULT_LOCALE, LOCALES, validate_locale
from gramjudge.results import IgnorableType
from gramjudge.text.tokeniser import tokenise

EvidenceLevel = Literal["summary", "full", "none"]
OffsetUnit = Literal["codepoints", "utf16"]
Markup = Literal["plain", "markdown", "html"]
Variety = Literal["any", "en-GB", "en-US"]
Locale = Annotated[str, AfterValidator(validate_locale)]
MAX_VOCABULARY_WORDS, MAX_VOCABULARY_WORD_LENGTH = 10_000, 100


class Options(BaseModel):
    # Every list sets fail_fast: otherwise pydantic allocates one error for each invalid item.
    model_config = ConfigDict(extra="forbid", frozen=True)

    evidence: EvidenceLevel = Field(
        default="summary", description="Level of detail; does not affect the predicted label."
    )
    threshold: float | None = Field(
        default=None, ge=0, le=1, strict=True,
        description="A sentence is grammatical when its probability reaches this. Default: the "
        "model's.",
    )  # fmt: skip
    ignore: list[IgnorableType] = Field(
        default=[], fail_fast=True, description="Issue types to neither report nor count."
    )
    words: list[Annotated[str, Field(max_length=MAX_VOCABULARY_WORD_LENGTH)]] = Field(
        default=[],
        max_length=MAX_VOCABULARY_WORDS,
        fail_fast=True,
        description="Names and jargon, treated as correctly spelt.",
    )
    offsets: OffsetUnit = Field(
        default="codepoints", description="utf16 suits JavaScript and Java."
    )
    suggestions: bool = Field(
        default=True, strict=True, description="false skips correction, which is faster."
    )
    markup: Markup = Field(default="plain", description="The format of the text.")
    strict: bool = Field(
        default=False, strict=True, description="Also report fragments and unfinished sentences."
    )
    variety: Variety = Field(
        default="any", description="Report the other variety's spellings, and suggest this one's."
    )
    locale: Locale = Field(
        default=DEFAULT_LOCALE,
        description=f"The language of `message`: {', '.join(LOCALES)}. A regional tag such as "
        "pt-BR selects its language.",
        json_schema_extra={"pattern": f"^({'|'.join(LOCALES)})(-[A-Za-z]{{2}})?$"},
    )

    @model_validator(mode="before")
    @classmethod
    def _truncate_unknown_fields(cls, fields: object) -> object:
        """Bound the number of `extra_forbidden` errors, which `fail_fast` does not cover."""
        if not isinstance(fields, dict) or len(fields) <= (
            limit := len(cls.model_fields) + MAX_REPORTED_ERRORS
        ):
            return fields
        return dict(islice(fields.items(), limit))

    @field_validator("ignore")
    @classmethod
    def _deduplicate_types(cls, issue_types: list[IgnorableType]) -> list[IgnorableType]:
        return list(dict.fromkeys(issue_types))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word.lower() for entry in self.words for word in tokenise(entry).words)


class OptionArguments(TypedDict, total=False):
    evidence: EvidenceLevel
    threshold: float | None
    ignore: Collection[IgnorableType]
    words: Collection[str]
    offsets: OffsetUnit
    suggestions: bool
    markup: Markup
    strict: bool
    variety: Variety
    locale: str


def validate_options(options: Mapping[str, object]) -> Options:
    try:
        return Options.model_validate(options)
    except ValidationError as error:
        raise InputError(format_validation_error(error)) from None
