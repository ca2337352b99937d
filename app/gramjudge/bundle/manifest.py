"""The schema of a bundle's manifest. docs/training.md describes the format."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from gramjudge.errors import BundleError, format_validation_error

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
# The keys of `Combination.detector_weights`, and the public `Feature.pattern` values.
DETECTOR_FEATURES = ("strongest error", "whole sentence", "number of words", "word salad")


class Source(BaseModel):
    name: str
    licence: str


class Combination(BaseModel):
    """The logit of "grammatical" as a linear function of the syntax logit and detector features."""

    intercept: float = 0.0
    syntax_weight: float = 1.0
    detector_weights: dict[str, float] = {}


class ManifestHeader(BaseModel):
    format_version: int = FORMAT_VERSION


class Manifest(ManifestHeader):
    name: str
    licence: str
    parser: Literal["pcfg", "neural", "benepar"]
    benepar_model: str | None = None
    threshold: float = 0.5
    issue_confidence: float = 0.5  # error probability around which an error becomes an issue
    fix_confidence: float = 0.2  # minimum estimated precision of a suggestion
    # Slope and intercept, from an error's logit to the logit of its issue's `confidence`.
    confidence_calibration: tuple[float, float] = (1.0, 0.0)
    combination: Combination = Combination()
    training_data: list[Source]
    seed: int
    checksums: dict[str, str] = {}


def read_manifest(bundle_directory: Path) -> Manifest:
    path = bundle_directory / MANIFEST_FILE
    try:
        content = path.read_bytes()
        version = ManifestHeader.model_validate_json(content).format_version
        if version > FORMAT_VERSION:
            raise BundleError(
                f"the bundle in {bundle_directory} has format {version}, newer than this "
                f"release's {FORMAT_VERSION}; upgrade gramjudge"
            )
        return Manifest.model_validate_json(content)
    except OSError as error:
        raise BundleError(
            f"no bundle in {bundle_directory}: cannot read {MANIFEST_FILE} ({error.strerror}); "
            "specify a directory that `gramjudge train` wrote"
        ) from error
    except ValidationError as error:
        raise BundleError(f"{path} is corrupted: {format_validation_error(error)}") from error
