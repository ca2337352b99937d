import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from gramjudge import InputError, Judge
from gramjudge.bundle.manifest import Combination
from gramjudge_training import bundle_writer


@pytest.fixture
def bundle(judge):
    """The shipped bundle without its network, which is slow to copy."""
    manifest = judge.bundle.manifest.model_copy(
        update={"parser": "pcfg", "combination": Combination()}
    )
    return replace(judge.bundle, manifest=manifest, neural=None)


def list_names(directory):
    return sorted(path.name for path in directory.iterdir())


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_directory_created_during_the_save_is_kept(bundle, tmp_path, monkeypatch, overwrite):
    destination, write_record = tmp_path / "model", bundle_writer.write_record

    def create_directory_and_write(*arguments):
        destination.mkdir(exist_ok=True)
        (destination / "thesis.txt").write_text("only copy")
        write_record(*arguments)

    monkeypatch.setattr(bundle_writer, "write_record", create_directory_and_write)
    with pytest.raises(InputError, match=r"not a bundle.*saved as .*model-1"):
        bundle_writer.save_bundle(bundle, destination, overwrite)
    assert list_names(destination) == ["thesis.txt"]
    assert list_names(tmp_path) == ["model", "model-1"]
    assert Judge(tmp_path / "model-1").bundle.manifest.name == bundle.manifest.name


def test_a_failed_save_keeps_the_old_bundle(bundle, tmp_path, monkeypatch):
    (destination := tmp_path / "bundle").mkdir()
    (destination / "manifest.json").write_text("old")

    def raise_disk_full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(bundle_writer, "write_record", raise_disk_full)
    with pytest.raises(OSError, match="No space"):
        bundle_writer.save_bundle(bundle, destination, overwrite=True)
    assert [path.name for path in tmp_path.rglob("*")] == ["bundle", "manifest.json"]
    assert (destination / "manifest.json").read_text() == "old"


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_during_the_save_leaves_only_a_complete_bundle(tmp_path, signal_number):
    script = f"""
import os, pathlib, sys
from gramjudge import Judge
from gramjudge.bundle.manifest import Combination
from gramjudge_training import bundle_writer
write_record = bundle_writer.write_record
def signal_and_write(*arguments):
    os.kill(os.getpid(), {signal_number:d})
    write_record(*arguments)
bundle_writer.write_record = signal_and_write
bundle_writer.save_bundle(Judge().bundle, pathlib.Path(sys.argv[1]))
"""
    result = subprocess.run([sys.executable, "-c", script, tmp_path / "model"])
    assert (result.returncode, list_names(tmp_path)) == (-signal_number, ["model"])
    assert Judge(tmp_path / "model").judge("She go to school every day.").grammatical is False


def test_a_name_that_is_not_utf8_is_escaped_in_the_manifest(bundle, tmp_path):
    bundle.manifest.name = os.fsdecode(b"caf\xe9")
    bundle_writer.save_bundle(bundle, tmp_path / "model")
    assert Judge(tmp_path / "model").bundle.manifest.name == r"caf\xe9"
