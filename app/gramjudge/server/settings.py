"""Server settings and their defaults. Each is a flag of `gramjudge serve` and a variable."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENV_PREFIX = "GRAMJUDGE_"
_MAX_BYTES_PER_CHARACTER = 12  # an astral character, escaped in JSON or in a form
_OTHER_FIELDS_BYTES = 300_000


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX)

    host: str = Field(default="127.0.0.1", description="Address to listen on.")
    port: int = Field(default=8000, ge=0, le=65535, description="Port to listen on.")
    model: Path | None = Field(
        default=None, description="Bundle directory. Default: the shipped bundle."
    )
    workers: int = Field(default=1, gt=0, description="Number of processes.")
    threads: int | None = Field(
        default=None, gt=0, description="Threads per process. Default: cores divided by workers."
    )
    api_key: SecretStr | None = Field(
        default=None, description="Prefer GRAMJUDGE_API_KEY, which `ps` does not show."
    )
    cors_origins: Annotated[list[str], NoDecode] = Field(
        default=[], description='Comma-separated origins, or "*".'
    )
    max_characters: int = Field(default=100_000, gt=0, description="Per request.")
    max_sentences: int = Field(default=2_000, gt=0, description="Per request to /judge.")
    max_queued_characters: int = Field(
        default=300_000, gt=0, description="Queue capacity; further requests get status 429."
    )
    upload_timeout: float = Field(
        default=30, gt=0, description="Seconds to receive a request's headers, and again its body."
    )

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, values: dict[str, Any]) -> dict[str, Any]:
        """An empty value selects the default, except for `api_key`, whose default is unsafe."""
        return {name: value for name, value in values.items() if value != "" or name == "api_key"}

    @field_validator("api_key")
    @classmethod
    def _validate_api_key(cls, api_key: SecretStr | None) -> SecretStr | None:
        if api_key is None:
            return None
        # A key read from a file often ends with a newline, which a header cannot contain.
        if not (stripped_key := api_key.get_secret_value().strip()):
            raise ValueError(
                "the key is empty; set GRAMJUDGE_API_KEY or --api-key to a key, or unset it to "
                "serve without authentication"
            )
        return SecretStr(stripped_key)

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _split_origins(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return [origin.strip().rstrip("/") for origin in value.split(",") if origin.strip()]

    @property
    def max_body_bytes(self) -> int:
        """Fits `max_characters` in the longest encoding, plus the other fields."""
        return _MAX_BYTES_PER_CHARACTER * self.max_characters + _OTHER_FIELDS_BYTES

    def to_environment(self) -> dict[str, str]:
        """The variables from which a worker process reads these settings."""
        values = self.model_dump(exclude_none=True) | {"cors_origins": ",".join(self.cors_origins)}
        if self.api_key:
            values["api_key"] = self.api_key.get_secret_value()
        return {ENV_PREFIX + name.upper(): str(value) for name, value in values.items()}
