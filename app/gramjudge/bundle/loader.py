"""Verifies and loads a bundle: the directory that contains one trained model."""

import hashlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from gramjudge.bundle.manifest import DETECTOR_FEATURES, MANIFEST_FILE, Manifest, read_manifest
from gramjudge.bundle.serialisation import read_record
from gramjudge.correction.spelling import SpellingModel
from gramjudge.errors import BundleError
from gramjudge.neural.labels import Labels
from gramjudge.syntax.features import SyntaxClassifier
from gramjudge.syntax.pcfg import Grammar
from gramjudge.text.lexicon import Lexicon


@dataclass
class NeuralComponents:
    directory: Path  # contains NETWORK_FILES
    labels: Labels
    spelling: SpellingModel


@dataclass
class Bundle:
    manifest: Manifest
    lexicon: Lexicon
    pure: Grammar
    noisy: Grammar
    syntax: SyntaxClassifier
    neural: NeuralComponents | None = None


def get_default_bundle_directory() -> Path:
    return Path(str(files("gramjudge_en") / "bundle"))


def compute_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_bundle(bundle_directory: Path) -> Bundle:
    manifest = read_manifest(bundle_directory)
    _validate_feature_names(manifest, bundle_directory)
    _verify_checksums(manifest, bundle_directory)
    neural = None
    if manifest.parser == "neural":
        neural = NeuralComponents(
            bundle_directory,
            read_record(Labels, bundle_directory, "labels"),
            read_record(SpellingModel, bundle_directory, "spelling"),
        )
    return Bundle(
        manifest,
        read_record(Lexicon, bundle_directory, "lexicon"),
        read_record(Grammar, bundle_directory, "pure"),
        read_record(Grammar, bundle_directory, "noisy"),
        read_record(SyntaxClassifier, bundle_directory, "syntax"),
        neural,
    )


def _validate_feature_names(manifest: Manifest, bundle_directory: Path) -> None:
    expected = set(DETECTOR_FEATURES if manifest.parser == "neural" else ())
    actual = set(manifest.combination.detector_weights)
    problems = [f"unknown feature {name!r}" for name in sorted(actual - expected)]
    problems += [f"no weight for {name!r}" for name in sorted(expected - actual)]
    if problems:
        raise BundleError(
            f"{bundle_directory / MANIFEST_FILE} is invalid: combination.detector_weights has "
            f"{', '.join(problems)}; a {manifest.parser} bundle has the keys {sorted(expected)}"
        )


def _verify_checksums(manifest: Manifest, bundle_directory: Path) -> None:
    for name, expected in manifest.checksums.items():
        path = bundle_directory / name
        if not path.is_file() or compute_checksum(path) != expected:
            problem = "fails its checksum" if path.is_file() else "is missing"
            raise BundleError(
                f"the bundle in {bundle_directory} is corrupted: {name} {problem}; copy it again"
            )
