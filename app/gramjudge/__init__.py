"""Judges whether English sentences are grammatical, and shows why."""

from typing import TYPE_CHECKING

from gramjudge.environment import disable_telemetry, support_read_only_file_system
from gramjudge.errors import BundleError, GramjudgeError, InputError
from gramjudge.results import Evidence, Feature, Issue, Judgement, Sentence, Span

if TYPE_CHECKING:
    from gramjudge.judge import Judge

__version__ = "0.1.0"
__all__ = [
    "BundleError", "Evidence", "Feature", "GramjudgeError", "InputError", "Issue", "Judge",
    "Judgement", "Sentence", "Span",
]  # fmt: skip

# Runs before any submodule imports ONNX Runtime or Numba, in worker processes too.
disable_telemetry()
support_read_only_file_system()


def __getattr__(name: str) -> type[Judge]:
    # Neither `--help` nor spaCy, which imports every plug-in, needs the model's libraries.
    if name != "Judge":
        raise AttributeError(f"module 'gramjudge' has no attribute {name!r}")
    from gramjudge.judge import Judge

    return Judge
