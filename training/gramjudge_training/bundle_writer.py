"""Writes a bundle atomically, and never deletes a file that is not part of a bundle."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from gramjudge.bundle.loader import Bundle, compute_checksum
from gramjudge.bundle.manifest import MANIFEST_FILE, read_manifest
from gramjudge.bundle.serialisation import write_record
from gramjudge.errors import GramjudgeError, InputError
from gramjudge.escaping import decode_path
from gramjudge.neural.detector import NETWORK_FILES

_TERMINATION_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
]


def validate_destination(directory: Path, overwrite: bool) -> None:
    """Accept a missing or empty `directory` or, with `overwrite`, one that holds only a bundle."""
    if not directory.exists() or (directory.is_dir() and not any(directory.iterdir())):
        return
    if not (directory / MANIFEST_FILE).exists():
        raise InputError(f"{directory} exists and is not a bundle; give a new directory")
    if not overwrite:
        raise InputError(
            f"{directory} already holds a bundle; give a new directory, or --overwrite"
        )
    bundle_files = {MANIFEST_FILE, *read_manifest(directory).checksums}
    if others := sorted(file.name for file in directory.iterdir() if file.name not in bundle_files):
        raise InputError(
            f"{directory} also holds {others[0]}, which --overwrite would delete; move it first"
        )


def save_bundle(bundle: Bundle, directory: Path, overwrite: bool = False) -> None:
    """If `directory` is no longer a valid destination, save beside it and raise `InputError`."""
    directory = directory.resolve()
    directory.parent.mkdir(parents=True, exist_ok=True)
    with (
        _defer_termination(),
        tempfile.TemporaryDirectory(prefix=f".{directory.name}-", dir=directory.parent) as staging,
    ):
        new_directory, old_directory = Path(staging, "new"), Path(staging, "old")
        _write_files(bundle, new_directory)
        try:
            validate_destination(directory, overwrite)
            if overwrite and directory.exists():
                directory.rename(old_directory)
            elif directory.exists():
                directory.rmdir()  # fails unless it is still empty
            new_directory.rename(directory)
        except (GramjudgeError, OSError) as error:
            if old_directory.exists():
                old_directory.rename(directory)
            siblings = (directory.with_name(f"{directory.name}-{number}") for number in count(1))
            sibling = new_directory.rename(next(path for path in siblings if not path.exists()))
            raise InputError(f"{error}. The new bundle was saved as {sibling}") from error


def _write_files(bundle: Bundle, directory: Path) -> None:
    directory.mkdir()
    records: dict[str, object] = {
        "lexicon": bundle.lexicon,
        "pure": bundle.pure,
        "noisy": bundle.noisy,
        "syntax": bundle.syntax,
    }
    if bundle.neural:
        records |= {"labels": bundle.neural.labels, "spelling": bundle.neural.spelling}
        for name in NETWORK_FILES:
            shutil.copyfile(bundle.neural.directory / name, directory / name)
    for name, record in records.items():
        write_record(record, directory, name)
    manifest = bundle.manifest.model_copy(deep=True)
    manifest.checksums = {file.name: compute_checksum(file) for file in sorted(directory.iterdir())}
    manifest.name = decode_path(manifest.name)  # this and the sources' names are file names
    for source in manifest.training_data:
        source.name = decode_path(source.name)
    (directory / MANIFEST_FILE).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")


@contextmanager
def _defer_termination() -> Iterator[None]:
    """Deliver termination signals after the block, so that no temporary directory remains."""
    pending: list[int] = []
    is_main_thread = threading.current_thread() is threading.main_thread()  # as `signal` requires
    previous_handlers = {
        number: signal.signal(number, lambda received, _: pending.append(received))
        for number in (_TERMINATION_SIGNALS if is_main_thread else ())
    }
    try:
        yield
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        for received in pending:
            signal.raise_signal(received)
