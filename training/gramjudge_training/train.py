"""`gramjudge train`: from corpora to a bundle."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gramjudge.bundle.loader import Bundle
from gramjudge.bundle.manifest import Manifest, Source
from gramjudge.errors import InputError
from gramjudge.syntax.benepar_parser import BeneparParser
from gramjudge_training.cache import ArtifactCache, compute_fingerprint
from gramjudge_training.corpora import sources
from gramjudge_training.corpora.treebank import Treebank, load_public_treebank, load_treebank
from gramjudge_training.progress import console
from gramjudge_training.syntax.parsed_treebank import ParsedTreebank
from gramjudge_training.syntax.treebank_training import evaluate_by_error_type, train_classifier


@dataclass(frozen=True)
class TrainingInputs:
    corpora: Path | None
    treebank: Path | None  # replaces the public treebanks
    commercial: bool  # use only the corpora that allow commercial use
    cache: ArtifactCache
    seed: int

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The cache key of the treebank: the fingerprints of its files."""
        if self.treebank:
            return (compute_fingerprint(self.treebank),)
        if not self.corpora:
            raise InputError("give --corpora (the public corpora) or --treebank (your own trees)")
        corpora = sources.select_corpora(sources.TREEBANK_CORPORA, self.commercial)
        return tuple(map(compute_fingerprint, sources.list_corpus_files(self.corpora, corpora)))

    def load_parsed_treebank(self) -> ParsedTreebank:
        treebank = self.cache.get_or_compute("treebank", self.inputs, self._read_treebank)
        return ParsedTreebank(treebank, self.cache, self.inputs, self.seed)

    def create_manifest(self) -> Manifest:
        """Return a PCFG bundle's manifest, which credits the treebanks and the word lists."""
        corpora = sources.select_corpora(sources.TREEBANK_CORPORA, self.commercial)
        treebanks = sources.credit_corpora(corpora)
        if self.treebank:
            treebanks = [Source(name=self.treebank.name, licence="the trainer's own")]
        return Manifest(
            name="",
            licence=sources.COMMERCIAL if self.commercial else sources.NON_COMMERCIAL,
            parser="pcfg",
            training_data=treebanks + sources.credit_corpora(sources.LEXICON_CORPORA),
            seed=self.seed,
        )

    def _read_treebank(self) -> Treebank:
        if self.treebank:
            return load_treebank(self.treebank)
        assert self.corpora, "the cache key requires --corpora or --treebank"
        return load_public_treebank(self.corpora, self.commercial)


def train(data: TrainingInputs, parser: str) -> Bundle:
    """`parser` is "neural", "pcfg", or the name or path of a benepar model."""
    if parser != "neural":
        return _train_treebank_bundle(data, parser)
    try:
        from gramjudge_training.neural import config, pipeline
    except ModuleNotFoundError as error:
        raise InputError(
            f'--parser neural needs {error.name}; install gramjudge\'s "neural" extra'
        ) from error
    return pipeline.train_neural_bundle(data, config.DEFAULT_CONFIG)


def _train_treebank_bundle(data: TrainingInputs, parser: str) -> Bundle:
    manifest = data.create_manifest()
    if data.treebank:
        manifest.licence = "That of the treebank"
    if parser != "pcfg":
        manifest.parser = "benepar"
        manifest.benepar_model = str(Path(parser).resolve()) if Path(parser).is_dir() else parser
        BeneparParser(manifest.benepar_model)  # fail before the slow stages
    treebank = data.load_parsed_treebank()
    syntax = train_classifier(treebank, manifest.benepar_model)
    results = evaluate_by_error_type(treebank, syntax, manifest.benepar_model)
    for error_type, is_correct in results.items():
        console.print(f"test accuracy, {error_type}: {is_correct.mean():.1%}")
    return Bundle(
        manifest, treebank.lexicon, treebank.grammar("Pure"), treebank.grammar("Noisy"), syntax
    )
