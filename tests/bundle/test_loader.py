import json
import shutil

import pytest

from gramjudge import BundleError, Judge
from stubs import FORMAT_1_BUNDLE
from support import run_command


@pytest.fixture
def directory(tmp_path):
    return shutil.copytree(FORMAT_1_BUNDLE, tmp_path / "bundle")


def test_missing_bundle_stops_the_server_without_a_traceback(tmp_path):
    result = run_command("serve", "--model", tmp_path / "missing")
    assert result.returncode == 2
    assert "no bundle in" in result.stderr and "Traceback" not in result.stderr


def test_error_names_the_corrupted_file(directory):
    (directory / "syntax.npz").write_bytes((directory / "syntax.npz").read_bytes()[:-9])
    with pytest.raises(BundleError, match=r"syntax\.npz fails its checksum"):
        Judge(directory)
    (directory / "labels.json").unlink()
    with pytest.raises(BundleError, match=r"labels\.json is missing"):
        Judge(directory)
    (directory / "manifest.json").write_text("{")
    with pytest.raises(BundleError, match=r"manifest\.json is corrupted"):
        Judge(directory)


def test_newer_format_requires_an_upgrade(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format_version": 999}))
    with pytest.raises(BundleError, match=r"format 999.*upgrade"):
        Judge(tmp_path)


def test_renamed_feature_is_rejected(directory):
    path = directory / "manifest.json"
    path.write_text(path.read_text().replace("word salad", "n-gram sample"))
    with pytest.raises(BundleError, match="unknown feature 'n-gram sample', no weight for 'word"):
        Judge(directory)
