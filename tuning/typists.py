"""Simulated writers, for the scripts that fit weights.

The files on the command line hold documents parted by empty lines, none of them from the model's
corpus. Each file is typed by a new writer, who learns its documents one by one if it comes after
--learning. A fit makes each word as likely as it can among its rivals, at each of its `moments`.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from predictor import Predictor
from predictor.loaded_model import LoadedModel
from predictor.neural.catalog import DEFAULT_NEURAL, prepared_folder
from predictor.ranking.context import Context
from predictor.scorers.transformer import TransformerScorer


def options_for(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--learning", nargs="+", type=Path, default=[])
    parser.add_argument("--model")
    parser.add_argument("--neural", action="store_true")
    return parser.parse_args()


def writers(options: argparse.Namespace) -> Iterator[tuple[LoadedModel, Context, Iterator[str]]]:
    """For each file, a new writer and the documents that they type."""
    for path in (*options.files, *options.learning):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ["FOREWORD_HOME"] = home
            predictor = Predictor(options.model)
            if options.neural:
                predictor = predictor.with_neural()
            predictor.my_words.paused = path not in options.learning
            model = predictor.model
            store, folder = predictor.my_words.store, prepared_folder(DEFAULT_NEURAL)
            rescorer = TransformerScorer(model, folder, store) if options.neural else None
            yield model, Context(model, store, rescorer), _typed(path, predictor)


def _typed(path: Path, predictor: Predictor) -> Iterator[str]:
    for document in path.read_text(encoding="utf-8").split("\n\n"):
        yield document
        predictor.learn(document)
