"""Writes a Markdown report and its plots, and replaces existing files only on request."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gramjudge.errors import InputError
from gramjudge_training.plots import Figures


@dataclass(frozen=True)
class ReportWriter:
    directory: Path
    markdown_name: str
    plot_names: Sequence[str]  # every plot that such a report can have
    overwrite: bool

    def prepare_directory(self) -> None:
        """Call this before computing the report, so that an unusable `directory` fails early."""
        self.directory.mkdir(parents=True, exist_ok=True)
        for name in (self.markdown_name, *self.plot_names):
            if not self.overwrite and (self.directory / name).exists():
                raise InputError(
                    f"{self.directory / name} already exists; give a new directory, or --overwrite"
                )

    def write_files(self, markdown: str, figures: Figures) -> Path:
        """Return the path of the Markdown file."""
        self.prepare_directory()  # a file may have appeared during the run
        path = self.directory / self.markdown_name
        path.write_text(markdown, "utf-8")
        for name in self.plot_names:
            (self.directory / name).unlink(missing_ok=True)  # leave no plot of an older report
        for name, figure in figures.items():
            figure.savefig(self.directory / name)
        return path
