"""Measurements, printed as one table by `python -m benchmarks [NAME...]`.

A benchmark is a module here, or in a subpackage, with a function `rows`:

    def rows(inputs: Inputs) -> Iterator[Row]:
        text = inputs.text(words=100_000)
        ours, bare = measure(_open_in_editor, text), measure(_open_bare, text)
        yield Row("Opening", "window", "100,000 words", ours, "bare widget", bare, Target(ratio=2))

One that sets `ONLY_WHEN_NAMED = True` is left out unless its whole name is given.
"""
