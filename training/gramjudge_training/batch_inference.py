"""Batched prediction with the served backend, for the components fitted on its output."""

from collections.abc import Callable, Iterator, Sequence

from joblib import Parallel, delayed

from gramjudge.text.windows import MAX_WINDOW_TOKENS, Window, split_into_windows
from gramjudge_training.progress import track_progress

BATCH_SIZE = 20


def fits_one_window(words: Sequence[str]) -> bool:
    return 0 < len(words) <= MAX_WINDOW_TOKENS


def predict_sentences[Result](
    predict_batch: Callable[[Sequence[Window]], list[Result]], sentences: Sequence[Sequence[str]]
) -> Iterator[Result]:
    """Yield one prediction for each sentence; for a long sentence, that of its first window."""
    windows = [split_into_windows(words)[0] for words in sentences]
    starts = range(0, len(windows), BATCH_SIZE)
    run = Parallel(-1, prefer="threads", return_as="generator")
    batches = run(delayed(predict_batch)(windows[start : start + BATCH_SIZE]) for start in starts)
    for batch in track_progress(batches, "Predicting", len(starts)):
        yield from batch
