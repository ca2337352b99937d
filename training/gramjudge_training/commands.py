"""The commands `train`, `evaluate` and `reproduce`. Each imports its libraries when it runs."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from gramjudge.cli.shared_options import (
    Encoding,
    Ignore,
    Model,
    Threshold,
    Words,
    build_option_arguments,
)
from gramjudge.errors import InputError
from gramjudge.escaping import decode_path, dump_json, replace_controls

Corpora = Annotated[
    Path | None,
    typer.Option(
        exists=True, file_okay=False, help="The directory of public corpora; see docs/recipe.md."
    ),
]
Treebank = Annotated[
    Path | None,
    typer.Option(
        exists=True, help="A file or directory of Penn-style trees, in place of the public ones."
    ),
]
Cache = Annotated[
    Path,
    typer.Option(
        file_okay=False, help="Caches intermediate results, so that an interrupted run resumes."
    ),
]
TextColumn = Annotated[str | None, typer.Option(help='Default: "text" or "sentence".')]
LabelColumn = Annotated[
    str | None, typer.Option(help='Default: "grammatical", "label" or "acceptable".')
]
FalsePositiveRate = Annotated[
    float,
    typer.Option(
        "--false-alarms",
        min=0,
        max=1,
        help="The false positive rate that the threshold is set for.",
    ),
]
OverwriteReport = Annotated[bool, typer.Option("--overwrite", help="Replace the report in --out.")]

DEFAULT_CACHE = Path(".gramjudge-cache")


def _format_path(path: Path) -> str:
    return replace_controls(decode_path(path))


def train(
    output_directory: Annotated[Path, typer.Option("--out", help="The new bundle's directory.")],
    corpora: Corpora = None,
    treebank: Treebank = None,
    parser: Annotated[
        str | None,
        typer.Option(
            help="pcfg, neural, or a benepar model's name or path. Default: neural with "
            "--corpora, or else pcfg."
        ),
    ] = None,
    commercial: Annotated[
        bool, typer.Option("--commercial", help="Leave out corpora not cleared for commercial use.")
    ] = False,
    labelled: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Refit --model on these labelled sentences."
        ),
    ] = None,
    model: Model = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    encoding: Encoding = None,
    false_positive_rate: FalsePositiveRate = 0.05,
    name: Annotated[str | None, typer.Option(help="Default: the directory's name.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the bundle in --out.")
    ] = False,
    cache: Cache = DEFAULT_CACHE,
    seed: int = 0,
) -> None:
    """Train a bundle from corpora, or refit one on your own labelled sentences."""
    from gramjudge.bundle.loader import get_default_bundle_directory, load_bundle
    from gramjudge_training import train as training
    from gramjudge_training.bundle_writer import save_bundle, validate_destination
    from gramjudge_training.cache import ArtifactCache
    from gramjudge_training.corpora.labelled import read_labelled
    from gramjudge_training.evaluation.report import render_scores
    from gramjudge_training.refit import refit_bundle

    validate_destination(output_directory, overwrite)
    if labelled and (corpora or treebank or parser or commercial):
        raise InputError(
            "--labelled refits an existing bundle, so it takes no --corpora, --treebank, --parser "
            "or --commercial"
        )
    if labelled:
        sentences = read_labelled(labelled, text_column, label_column, encoding)
        bundle, scores_before, scores_after = refit_bundle(
            load_bundle(model or get_default_bundle_directory()),
            sentences,
            labelled.name,
            false_positive_rate,
        )
        messages = [
            render_scores({"before": scores_before, "after": scores_after}),
            "These scores are on the training sentences; measure the bundle on others.",
        ]
    else:
        if cache.resolve().is_relative_to(output_directory.resolve()):
            raise InputError(
                f"--cache {cache} is inside --out {output_directory}; move one of them"
            )
        messages = []
        data = training.TrainingInputs(corpora, treebank, commercial, ArtifactCache(cache), seed)
        bundle = training.train(data, parser or ("neural" if corpora else "pcfg"))
    bundle.manifest.name = name or output_directory.resolve().name
    save_bundle(bundle, output_directory, overwrite)
    model_argument = shlex.quote(_format_path(output_directory))
    messages.append(f"Wrote the bundle. Serve it with: gramjudge serve --model {model_argument}")
    typer.echo("\n\n".join(messages))


def evaluate(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="M2, or a table.")],
    output_directory: Annotated[
        Path | None,
        typer.Option("--out", file_okay=False, help="A directory for the report and its plots."),
    ] = None,
    overwrite: OverwriteReport = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON in place of Markdown.")
    ] = False,
    false_positive_rate: FalsePositiveRate = 0.05,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    graded: Annotated[
        bool | None,
        typer.Option(
            "--graded/--binary",
            help="Whether a label is a rating (higher is better) or 1 or 0. Default: detected.",
        ),
    ] = None,
    group_by: Annotated[
        str | None, typer.Option(help="Also score each value of this column, such as a system.")
    ] = None,
    threshold: Threshold = None,
    ignore: Ignore = None,
    words: Words = None,
    encoding: Encoding = None,
    model: Model = None,
) -> None:
    """Score a bundle on labelled sentences."""
    from gramjudge.judge import Judge
    from gramjudge.options import validate_options
    from gramjudge_training.corpora.labelled import read_evaluation_set
    from gramjudge_training.evaluation import graded_report, groups, report
    from gramjudge_training.evaluation.metrics import describe_inversion, get_probability
    from gramjudge_training.report_writer import ReportWriter

    options = build_option_arguments(threshold, ignore, words, encoding)
    validate_options(options)
    sentences, grades, group_names = read_evaluation_set(
        file, text_column, label_column, encoding, group_by, graded
    )
    writer = None
    if output_directory:
        writer = ReportWriter(output_directory, report.MARKDOWN_NAME, report.PLOT_NAMES, overwrite)
        writer.prepare_directory()
    pairs = report.judge_all(Judge(model), sentences, **options)
    if grades is None:
        summary = report.summarise_results(pairs, false_positive_rate)
        markdown = report.render_report(summary)
    else:
        summary = graded_report.summarise_results(pairs, grades)
        markdown = graded_report.render_report(summary)
    if group_names:
        summary["groups"] = groups.summarise_groups(pairs, grades, group_names)
        markdown += groups.render_groups(summary["groups"])
    try:  # a failure of either output must not lose the other
        if writer:
            figures = (
                graded_report.create_plots(pairs, grades) if grades else report.create_plots(pairs)
            )
            links = "".join(f"\n![{Path(name).stem}]({name})\n" for name in figures)
            writer.write_files(markdown + links, figures)
    finally:
        typer.echo(dump_json(summary) if as_json else markdown)
    if grades:
        return
    labels = [sentence.grammatical for sentence in sentences]
    if inversion := describe_inversion(labels, [get_probability(result) for _, result in pairs]):
        typer.echo(f"gramjudge: warning: {inversion}", err=True)


def reproduce(
    output_directory: Annotated[
        Path,
        typer.Option("--out", file_okay=False, help="A directory for the report and its plots."),
    ],
    corpora: Corpora = None,
    treebank: Treebank = None,
    overwrite: OverwriteReport = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Every table and plot, from a part of the data.")
    ] = False,
    max_rbf_sentences: Annotated[
        int, typer.Option(min=10, help="The maximum training set size of an RBF SVM.")
    ] = 10_000,
    model: Model = None,
    cache: Cache = DEFAULT_CACHE,
    seed: int = 0,
) -> None:
    """Reproduce the tables of both papers."""
    from gramjudge_training.cache import ArtifactCache
    from gramjudge_training.experiments.report import MARKDOWN_NAME, PLOT_NAMES, build_report
    from gramjudge_training.report_writer import ReportWriter
    from gramjudge_training.train import TrainingInputs

    writer = ReportWriter(output_directory, MARKDOWN_NAME, PLOT_NAMES, overwrite)
    writer.prepare_directory()
    data = TrainingInputs(corpora, treebank, False, ArtifactCache(cache), seed)
    path = writer.write_files(*build_report(data, quick, max_rbf_sentences, model))
    typer.echo(f"Wrote {_format_path(path)}")
