"""Runs the configured stages in order. Each is cached, and resumes from its last checkpoint."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import torch

from gramjudge.text.tokeniser import detokenise
from gramjudge_training.neural.collator import Batch, Collator
from gramjudge_training.neural.config import DistillationStage, TeacherStage
from gramjudge_training.neural.dataset import ExampleSampler
from gramjudge_training.neural.distillation import TrainableStudent, distil_student
from gramjudge_training.neural.fine_tuning import fine_tune_teacher
from gramjudge_training.neural.generation import SentenceGenerator
from gramjudge_training.neural.preparation import PreparedCorpora
from gramjudge_training.neural.student import Student
from gramjudge_training.neural.teacher import Teacher
from gramjudge_training.neural.trainer import TrainingRun, Weights, load_weight_prefixes

PROMPT_COUNTS = {"tatoeba": 30_000, "oanc": 60_000}
SEEDS_PER_RUN = 100  # a stage's seed is --seed times this, plus its configured seed


class StageResult[Value](NamedTuple):
    value: Value
    cache_key: object  # covers the stage and every stage that it depends on


def train_student(corpora: PreparedCorpora) -> Student:
    """Train the open student, and continue to the full one unless the profile is commercial."""
    config, open_corpora = corpora.config, corpora.open_profile
    teacher = _train_teacher(open_corpora, config.open_teacher)
    student = _distil_teacher(open_corpora, config.open_student, teacher)
    if corpora is not open_corpora:
        teacher = _train_teacher(corpora, config.full_teacher, teacher)
        teacher = _average_teachers(
            [_train_teacher(corpora, stage, teacher) for stage in config.learner_teachers]
        )
        generated = _generate_sentences(corpora)
        student = _distil_teacher(corpora, config.full_student, teacher, student, generated)
    return _create_student(corpora, teacher, student).merge_embeddings()


def _run_stage[Value](
    name: str,
    corpora: PreparedCorpora,
    inputs: object,
    seed: int,
    make_batch: Callable[[Random], Batch],
    train: Callable[[TrainingRun], Value],
) -> StageResult[Value]:
    """`inputs` holds the hyperparameters and the cache keys of the stages that this one uses."""
    cache, cache_key = corpora.data.cache, (name, corpora.cache_key, inputs)
    run = TrainingRun(
        corpora.data.seed * SEEDS_PER_RUN + seed,
        make_batch,
        cache.get_path("checkpoint", cache_key),
        corpora.config.checkpoint_interval,
    )
    torch.manual_seed(run.seed)
    value = cache.get_or_compute(name, cache_key, partial(train, run))
    run.checkpoint_path.unlink(missing_ok=True)
    return StageResult(value, cache_key)


def _create_batch_function(
    corpora: PreparedCorpora, sampler: ExampleSampler, stage: TeacherStage | DistillationStage
) -> Callable[[Random], Batch]:
    collator = Collator(corpora.tokenizer_path, corpora.generators.models.lexicon, corpora.labels)

    def make_batch(random: Random) -> Batch:
        examples = sampler.stream_examples(stage.mixture, random)
        rows = collator.pack_examples(examples, stage.row_count)
        labels = collator.collate_labels(rows) if isinstance(stage, TeacherStage) else {}
        return collator.collate_inputs(rows) | labels

    return make_batch


def _create_teacher(corpora: PreparedCorpora, initial: StageResult[Weights] | None) -> Teacher:
    teacher = Teacher(corpora.config.teacher_model, corpora.labels)
    if initial:
        load_weight_prefixes(teacher, initial.value)
    return teacher


def _create_student(
    corpora: PreparedCorpora, teacher: StageResult[Weights], initial: StageResult[Weights] | None
) -> TrainableStudent:
    embeddings = teacher.value["pieces.weight"]
    student = TrainableStudent(corpora.config.student_shape, corpora.labels, embeddings)
    if initial:
        load_weight_prefixes(student, initial.value)
    return student


def _train_teacher(
    corpora: PreparedCorpora, stage: TeacherStage, initial: StageResult[Weights] | None = None
) -> StageResult[Weights]:
    return _run_stage(
        "teacher",
        corpora,
        (stage, corpora.config.teacher_model, corpora.labels, initial and initial.cache_key),
        stage.seed,
        _create_batch_function(corpora, corpora.sampler, stage),
        lambda run: fine_tune_teacher(_create_teacher(corpora, initial), stage, run),
    )


def _average_teachers(teachers: list[StageResult[Weights]]) -> StageResult[Weights]:
    weights = {
        name: torch.stack([teacher.value[name] for teacher in teachers]).mean(0)
        for name in teachers[0].value
    }
    return StageResult(weights, [teacher.cache_key for teacher in teachers])


def _distil_teacher(
    corpora: PreparedCorpora,
    stage: DistillationStage,
    teacher: StageResult[Weights],
    initial: StageResult[Weights] | None = None,
    generated: StageResult[list[str]] | None = None,
) -> StageResult[Weights]:
    sampler = replace(corpora.sampler, generated=generated.value if generated else ())
    dependencies = [result.cache_key for result in (teacher, initial, generated) if result]
    return _run_stage(
        "student",
        corpora,
        (stage, corpora.config.student_shape, dependencies),
        stage.seed,
        _create_batch_function(corpora, sampler, stage),
        lambda run: distil_student(
            _create_teacher(corpora, teacher),
            _create_student(corpora, teacher, initial),
            stage,
            run,
        ),
    )


def _generate_sentences(corpora: PreparedCorpora) -> StageResult[list[str]]:
    config, sampler = corpora.config, corpora.sampler
    sources = [
        (0.53, [detokenise(sentence.words) for sentence in sampler.learners]),
        (0.23, corpora.essays["adult"]),
        (0.17, corpora.essays["learner"]),
        (0.07, [detokenise(words) for words, _ in sampler.acceptability]),
    ]
    prompts = [s for name, count in PROMPT_COUNTS.items() for s in sampler.clean[name][:count]]
    generator = SentenceGenerator(config.generator_model, config.generation)

    def train_and_sample(run: TrainingRun) -> list[str]:
        generator.fine_tune(run)
        return generator.sample_sentences(prompts, run.seed)

    inputs = (config.generation, config.generator_model)
    make_batch = partial(generator.make_batch, sources)
    return _run_stage("transfer text", corpora, inputs, 0, make_batch, train_and_sample)
