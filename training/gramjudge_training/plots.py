"""Matplotlib figures for reports."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

Figures = dict[str, Figure]  # by file name


def create_plot(title: str, x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure((5.5, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    axes.grid(alpha=0.3)
    return figure, axes
