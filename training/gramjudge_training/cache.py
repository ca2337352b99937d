"""Cache of intermediate results, so that a stopped run resumes."""

import gc
import pickle
import zlib
from collections.abc import Callable
from pathlib import Path

import joblib

import gramjudge
from gramjudge_training.progress import console

SOURCE_DIRECTORIES = (Path(gramjudge.__file__).parent, Path(__file__).parent)


class ArtifactCache:
    """An entry is keyed by its name, its inputs and the source code of both packages.

    joblib alone would track only the source of the cached function, not of those that it calls.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._code_version = [compute_fingerprint(path, "*.py") for path in SOURCE_DIRECTORIES]
        # Corpora are millions of long-lived objects, which frequent collections would rescan.
        gc.set_threshold(200_000, 50, 100)

    def get_path(self, name: str, inputs: object) -> Path:
        """Return a path for a file or directory that is determined by `inputs`."""
        self._directory.mkdir(parents=True, exist_ok=True)
        return self._directory / f"{name}-{self._compute_key(inputs)}"

    def get_or_compute[Result](
        self, name: str, inputs: object, compute: Callable[[], Result]
    ) -> Result:
        """`inputs` holds the settings and fingerprints that determine `compute()`, by `repr`."""
        memory = joblib.Memory(self._directory, verbose=0)
        get_pickle = memory.cache(_compute_pickle, ignore=["compute"])
        result: Result = pickle.loads(get_pickle(name, self._compute_key(inputs), compute))
        return result

    def _compute_key(self, inputs: object) -> str:
        return str(joblib.hash(repr((self._code_version, inputs))))


def _compute_pickle(name: str, key: str, compute: Callable[[], object]) -> bytes:
    """Return bytes, because joblib's pure Python pickler is slow on many small objects."""
    console.log(f"{name}...")
    return pickle.dumps(compute(), pickle.HIGHEST_PROTOCOL)


def compute_fingerprint(path: Path, pattern: str = "*") -> str:
    """Hash the file `path`, or the names and contents of the files under it matching `pattern`."""
    files = sorted(path.rglob(pattern)) if path.is_dir() else [path]
    return str(joblib.hash([(f.name, zlib.crc32(f.read_bytes())) for f in files if f.is_file()]))
