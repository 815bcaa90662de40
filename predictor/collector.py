"""Keeps Python's garbage collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes a great many objects. Walking them all would hold up every thread."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
