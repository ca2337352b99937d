"""The neural recipe: train a student, export it, and fit the components that use its output."""

from pathlib import Path
from random import Random

from gramjudge.bundle.loader import Bundle, NeuralComponents
from gramjudge.bundle.manifest import Manifest
from gramjudge.neural.detector import Detector
from gramjudge.pipeline.inference import NeuralBackend
from gramjudge_training.cache import compute_fingerprint
from gramjudge_training.corpora import sources
from gramjudge_training.neural.calibration import calibrate_bundle, fit_syntax
from gramjudge_training.neural.checkpoint import load_checkpoint, save_checkpoint
from gramjudge_training.neural.collator import Batch, Collator
from gramjudge_training.neural.config import DEFAULT_CONFIG, Mixture, TrainingConfig
from gramjudge_training.neural.curriculum import train_student
from gramjudge_training.neural.export import export_student
from gramjudge_training.neural.held_out import build_held_out_sets
from gramjudge_training.neural.preparation import PreparedCorpora
from gramjudge_training.neural.spelling import fit_spelling_model
from gramjudge_training.neural.student import Student
from gramjudge_training.progress import console
from gramjudge_training.train import TrainingInputs

# The sentences that set the int8 activation scales, and the rows in each batch of them.
OPEN_SCALE_MIXTURE = Mixture(essay=2, filtered=1, clean=1)
FULL_SCALE_MIXTURE = Mixture(learner=2, filtered=1, clean=1)
SCALE_BATCH_ROWS = 16


def train_neural_bundle(data: TrainingInputs, config: TrainingConfig) -> Bundle:
    corpora = PreparedCorpora(data, config)
    console.log(f"tokenizer: {corpora.tokenizer_path}")  # fails early if it cannot be downloaded
    path = data.cache.get_path("student", (corpora.cache_key, config)).with_suffix(".safetensors")
    save_checkpoint(train_student(corpora), path)
    console.log(f"student checkpoint: {path}")
    return _build_bundle(path, corpora)


def build_bundle_from_checkpoint(
    checkpoint_path: Path, data: TrainingInputs, config: TrainingConfig = DEFAULT_CONFIG
) -> Bundle:
    """Export a trained student, and fit every other component. No network is trained.

    With `data.commercial`, the checkpoint must be an open student; that is not checked. The
    bundle's network files are in the cache until the bundle is saved.
    """
    return _build_bundle(checkpoint_path, PreparedCorpora(data, config))


def _build_bundle(checkpoint_path: Path, corpora: PreparedCorpora) -> Bundle:
    data, student = corpora.data, load_checkpoint(checkpoint_path)
    directory = data.cache.get_path(
        "onnx", (corpora.cache_key, compute_fingerprint(checkpoint_path))
    )
    export_student(student, _sample_batches(student, corpora), corpora.tokenizer_path, directory)
    treebank, lexicon = data.load_parsed_treebank(), corpora.generators.models.lexicon
    pure, noisy = treebank.grammar("Pure"), treebank.grammar("Noisy")
    backend = NeuralBackend(pure, noisy, Detector(directory, student.labels, lexicon))
    held_out = build_held_out_sets(corpora)
    console.log("fitting the syntax classifier, the spelling model and the thresholds...")
    syntax = fit_syntax(backend, held_out)
    spelling = fit_spelling_model(backend, corpora, held_out.spelling)
    neural = NeuralComponents(directory, student.labels, spelling)
    bundle = Bundle(_create_manifest(corpora), lexicon, pure, noisy, syntax, neural)
    calibrate_bundle(bundle, backend, held_out, "open" if data.commercial else "full")
    return bundle


def _sample_batches(student: Student, corpora: PreparedCorpora) -> list[Batch]:
    collator = Collator(corpora.tokenizer_path, corpora.generators.models.lexicon, student.labels)
    mixture = OPEN_SCALE_MIXTURE if corpora.data.commercial else FULL_SCALE_MIXTURE
    examples = corpora.base_sampler.stream_examples(mixture, Random(corpora.data.seed))
    batches, sentence_count = [], 0
    while sentence_count < corpora.config.sample_sizes.activation_scales:
        rows = collator.pack_examples(examples, SCALE_BATCH_ROWS)
        batches.append(collator.collate_inputs(rows))
        sentence_count += sum(map(len, rows))
    return batches


def _create_manifest(corpora: PreparedCorpora) -> Manifest:
    manifest, config = corpora.data.create_manifest(), corpora.config
    models = [config.teacher_model, *([] if corpora.data.commercial else [config.generator_model])]
    manifest.parser = "neural"
    manifest.training_data += sources.credit_corpora(corpora.text_corpora)
    manifest.training_data += map(sources.credit_pretrained_model, models)
    return manifest
