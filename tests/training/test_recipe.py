"""`gramjudge train --corpora` at toy size."""

import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from typer.testing import CliRunner

from gramjudge import InputError, Judge
from gramjudge.cli.main import app
from gramjudge_training.cache import ArtifactCache
from gramjudge_training.corpora import sources
from gramjudge_training.neural import config as config_module
from gramjudge_training.neural import curriculum, trainer
from gramjudge_training.neural.checkpoint import load_checkpoint
from gramjudge_training.neural.pipeline import build_bundle_from_checkpoint
from gramjudge_training.neural.preparation import PreparedCorpora
from gramjudge_training.train import TrainingInputs, train
from toy_recipe import create_toy_config, write_non_commercial_corpora, write_open_corpora


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("recipe")
    write_open_corpora(directory / "open-corpora")
    shutil.copytree(directory / "open-corpora", directory / "all-corpora")
    write_non_commercial_corpora(directory / "all-corpora")
    return directory


@pytest.fixture(scope="module")
def config(directory):
    return create_toy_config(directory)


def run_train_command(directory, config, corpora, *options):
    arguments = ["--corpora", directory / corpora, "--cache", directory / "cache"]
    output_directory = directory / f"bundle-{corpora}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config_module, "DEFAULT_CONFIG", config)
        result = CliRunner().invoke(
            app,
            ["train", *map(str, [*arguments, "--out", output_directory, *options])],
            catch_exceptions=False,
        )
    assert result.exit_code == 0, result.output
    return Judge(output_directory), result.output


@pytest.fixture(scope="module")
def open_judge(directory, config):
    judge, _ = run_train_command(directory, config, "open-corpora", "--commercial")
    (checkpoint,) = (directory / "cache").glob("*.safetensors")
    shutil.copyfile(checkpoint, directory / "open.safetensors")
    return judge


def list_credits(judge):
    return " ".join(f"{s.name}: {s.licence}" for s in judge.bundle.manifest.training_data)


def assert_prefers_grammatical_sentences(judge):
    texts = ["The dog likes the garden.", "The the dog likes likes the."]
    grammatical, ungrammatical = judge.judge_sentences(texts).sentences
    assert grammatical.probability > ungrammatical.probability


def test_commercial_training_needs_only_open_corpora(open_judge, config):
    assert open_judge.bundle.manifest.licence == sources.COMMERCIAL
    credits = list_credits(open_judge)
    assert all(name in credits for name in ("MASC", "CRAFT", "ELLIPSE", config.teacher_model))
    for excluded in ("non-commercial", "-NC", "CoLA", "QuestionBank", config.generator_model):
        assert excluded not in credits
    assert "whichever" not in open_judge.bundle.neural.labels.edits
    assert_prefers_grammatical_sentences(open_judge)


def test_full_training_continues_from_the_open_stages(open_judge, directory, config):
    judge, log = run_train_command(directory, config, "all-corpora")
    assert (log.count("teacher..."), log.count("student...")) == (3, 1)
    assert judge.bundle.manifest.licence == sources.NON_COMMERCIAL
    assert all(name in list_credits(judge) for name in ("FCE", "LEAF", config.generator_model))
    edits, open_edits = (j.bundle.neural.labels.edits for j in (judge, open_judge))
    assert edits[: len(open_edits)] == open_edits and "whichever" in edits
    assert judge.bundle.lexicon == open_judge.bundle.lexicon
    assert_prefers_grammatical_sentences(judge)


def test_a_checkpoint_gives_the_same_commercial_bundle_beside_other_corpora(
    open_judge, directory, config
):
    data = TrainingInputs(
        directory / "all-corpora", None, True, ArtifactCache(directory / "cache"), 0
    )
    bundle = build_bundle_from_checkpoint(directory / "open.safetensors", data, config)
    expected = open_judge.bundle
    excluded = {"name", "checksums"}
    assert bundle.manifest.model_dump(exclude=excluded) == expected.manifest.model_dump(
        exclude=excluded
    )
    assert bundle.neural.spelling.weights == expected.neural.spelling.weights


def test_checkpoint_keys_are_stable(open_judge, directory):
    keys = load_file(directory / "open.safetensors").keys()
    heads = "sentence salad word tag edit between gap linked insertion span_ends phrase_ends phrase"
    assert keys == {
        *("pieces.weight", "pieces.scales", "familiarities.weight"),
        *(f"layers.{i}.{n}.weight" for i in (0, 1) for n in ("qkv", "merge", "expand", "contract")),
        *(f"heads.{name}.{part}" for name in heads.split() for part in ("weight", "bias")),
    }
    assert load_checkpoint(directory / "open.safetensors").labels == open_judge.bundle.neural.labels


def test_an_interrupted_run_resumes_to_identical_weights(
    open_judge, directory, config, monkeypatch
):
    config = replace(config, open_teacher=replace(config.open_teacher, step_count=14))
    shutil.copytree(directory / "cache", directory / "interrupted-cache")

    def train_open_student(cache_name):
        data = TrainingInputs(
            directory / "open-corpora", None, True, ArtifactCache(directory / cache_name), 0
        )
        return curriculum.train_student(PreparedCorpora(data, config)).state_dict()

    expected = train_open_student("cache")
    move_batch, step_count = trainer.move_batch, 0

    def interrupt_training(batch):
        nonlocal step_count
        step_count += 1
        # In the teacher's step 6, after its first averaged step, then in the student's step 4.
        if step_count in (6, 20):
            raise KeyboardInterrupt
        return move_batch(batch)

    monkeypatch.setattr(trainer, "move_batch", interrupt_training)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            train_open_student("interrupted-cache")
    resumed = train_open_student("interrupted-cache")
    assert step_count == 14 + 6 + 2 * 2  # each interruption repeats two steps
    assert all(torch.equal(resumed[name], value) for name, value in expected.items())


def test_missing_corpora_are_named_before_any_stage(directory, tmp_path):
    data = TrainingInputs(directory / "open-corpora", None, False, ArtifactCache(tmp_path), 0)
    with pytest.raises(InputError, match=r"lacks gum/.*more/essays-adult\.txt\.xz.*fce/"):
        train(data, "neural")
    assert not any(tmp_path.iterdir())


def test_the_open_profile_of_a_full_run_has_only_open_trees(directory, config):
    def prepare_corpora(name, commercial):
        data = TrainingInputs(
            directory / name, None, commercial, ArtifactCache(directory / f"trees-{name}"), 0
        )
        return PreparedCorpora(data, config)

    full, commercial = prepare_corpora("all-corpora", False), prepare_corpora("open-corpora", True)
    assert full.open_profile.trees == commercial.trees
    assert len(full.trees) > len(commercial.trees)
