"""The hyperparameters of every training stage. docs/recipe.md describes the stages."""

from dataclasses import dataclass

from gramjudge_training.corpora.sources import GPT2, ROBERTA_LARGE


@dataclass(frozen=True)
class StudentShape:
    layer_count: int
    width: int
    head_count: int
    head_width: int
    feed_forward_width: int


SMALL_STUDENT = StudentShape(10, 320, 8, 32, 1024)
BASE_STUDENT = StudentShape(12, 448, 8, 48, 1536)


@dataclass(frozen=True, kw_only=True)
class Mixture:
    """Sampling weights, by sentence. The field `x` weights `ExampleSampler.sample_x`."""

    filtered: float = 0.0
    unfiltered: float = 0.0
    syllabus: float = 0.0
    clean: float = 0.0
    parsed: float = 0.0
    ngram: float = 0.0
    learner: float = 0.0
    acceptability: float = 0.0
    # Unlabelled, so for distillation only:
    essay: float = 0.0
    generated: float = 0.0
    perturbed_learner: float = 0.0
    perturbed_acceptability: float = 0.0


@dataclass(frozen=True, kw_only=True)
class TeacherStage:
    mixture: Mixture
    seed: int
    step_count: int
    learning_rate: float  # the peak, in the top layer
    final_rate_fraction: float  # the learning rate decays linearly to this fraction of the peak
    averaging_start: float  # the weights are averaged from this fraction of step_count on
    warmup_steps: int = 80
    row_count: int = 64  # packed sequences in a batch


@dataclass(frozen=True, kw_only=True)
class DistillationStage:
    mixture: Mixture
    seed: int
    step_count: int
    hidden_loss_weights: tuple[float, float]  # at the first and the last step
    decay_start: float  # the learning rates decay linearly from this fraction of step_count on
    muon_learning_rate: float = 0.012  # for the matrices of the layers
    head_learning_rate: float = 1.5e-3
    embedding_learning_rate: float = 6e-3
    warmup_steps: int = 60
    row_count: int = 256


@dataclass(frozen=True, kw_only=True)
class GenerationStage:
    step_count: int = 600
    learning_rate: float = 2.5e-4
    warmup_steps: int = 30
    row_count: int = 96
    sampling_batch_count: int = 40
    sampling_row_count: int = 4096
    sequence_length: int = 96
    temperature: float = 0.93


@dataclass(frozen=True, kw_only=True)
class SampleSizes:
    """Numbers of sentences."""

    ngram_counts: int = 900_000  # also searched for rare syllabus constructions
    corpus_statistics: int = 160_000
    ngram_sampler: int = 40_000
    label_inventory: int = 128_000
    activation_scales: int = 500
    syntax_pairs_per_source: int = 1200
    syntax_learners: int = 7000
    calibration_per_source: int = 1200
    calibration_ngram_samples: int = 800


_LEARNER_MIXTURE = Mixture(
    learner=0.53, acceptability=0.07, filtered=0.08, syllabus=0.07, unfiltered=0.02, clean=0.18,
    parsed=0.04, ngram=0.01,
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class TrainingConfig:
    student_shape: StudentShape = SMALL_STUDENT
    teacher_model: str = ROBERTA_LARGE  # a Hugging Face name or a directory, as is the next
    generator_model: str = GPT2
    sample_sizes: SampleSizes = SampleSizes()
    open_class_limits: tuple[int, int] = (900, 120)  # edit tags, insertion tags
    full_class_limits: tuple[int, int] = (2048, 384)
    checkpoint_interval: int = 500  # steps
    open_teacher: TeacherStage = TeacherStage(
        mixture=Mixture(
            filtered=0.24, unfiltered=0.21, syllabus=0.12, clean=0.26, parsed=0.15, ngram=0.02
        ),
        seed=1,
        step_count=3800,
        learning_rate=4e-5,
        final_rate_fraction=0.15,
        averaging_start=0.85,
    )
    open_student: DistillationStage = DistillationStage(
        mixture=Mixture(
            filtered=0.2, unfiltered=0.19, syllabus=0.1, clean=0.2, essay=0.28, parsed=0.02,
            ngram=0.01,
        ),
        seed=5,
        step_count=3000,
        hidden_loss_weights=(1.0, 0.3),
        decay_start=0.45,
    )  # fmt: skip
    full_teacher: TeacherStage = TeacherStage(
        mixture=Mixture(
            filtered=0.19, unfiltered=0.26, syllabus=0.08, clean=0.23, parsed=0.1, learner=0.1,
            acceptability=0.02, ngram=0.02,
        ),
        seed=2,
        step_count=1200,
        learning_rate=3e-5,
        final_rate_fraction=0.5,
        averaging_start=0.8,
    )  # fmt: skip
    # Each starts from full_teacher, and their weights are averaged.
    learner_teachers: tuple[TeacherStage, ...] = tuple(
        TeacherStage(
            mixture=_LEARNER_MIXTURE,
            seed=seed,
            step_count=step_count,
            learning_rate=learning_rate,
            final_rate_fraction=0.1,
            averaging_start=0.6,
        )
        for seed, step_count, learning_rate in ((3, 800, 2e-5), (4, 900, 3e-5))
    )
    generation: GenerationStage = GenerationStage()
    full_student: DistillationStage = DistillationStage(
        mixture=Mixture(
            essay=0.24, generated=0.24, perturbed_learner=0.06, filtered=0.12, unfiltered=0.09,
            syllabus=0.07, clean=0.13, perturbed_acceptability=0.025, parsed=0.015, ngram=0.01,
        ),
        seed=6,
        step_count=9000,
        hidden_loss_weights=(0.6, 0.06),
        decay_start=0.25,
    )  # fmt: skip


DEFAULT_CONFIG = TrainingConfig()
