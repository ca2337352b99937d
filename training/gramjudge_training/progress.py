"""The console and progress bars of the training commands."""

from collections.abc import Iterable

from rich.console import Console
from rich.progress import track

console = Console(stderr=True, markup=False, highlight=False, log_path=False)


def track_progress[Item](
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    return track(items, description, total, console=console, disable=not console.is_terminal)
