"""Loading each prepared neural model and one step of it, beside llama.cpp.

A step runs some tokens that each follow the same text, and gives the next token's probabilities for all.
llama.cpp must be built for this processor: some packaged builds lack AVX2, and are many times slower.
"""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.harness import Inputs, Missing, Outcome, Result, Row, Target, measure_all, timed
from predictor.neural.catalog import MODELS, is_prepared, prepared_folder

_CACHED, _TOKENS, _STEPS = (100, 600), (1, 8, 16, 32), 4
# Ours has 8 bits. llama.cpp's 4 bits are less accurate, so they are shown but not judged.
_FORMS = {"Q8_0": Target(ratio=1), "Q4_0": Target()}
ONLY_WHEN_NAMED = True


def rows(inputs: Inputs) -> Iterator[Row]:
    for model in MODELS:
        name = Path(model).name
        # A benchmark downloads nothing.
        missing = Missing(f"run foreword-predict --prepare --neural-model {model}")
        ours = measure_all(_steps, prepared_folder(model) if is_prepared(model) else missing)
        yield Row(f"Loading {name}", "library", "", ours["loading"])
        for form, target in _FORMS.items() if is_prepared(model) else ():
            theirs = _llama_steps(inputs.llama, f"{name}-{form}.gguf")
            for size, peer in theirs.items():
                yield Row(f"Step of {name}", "library", size, ours[size], f"llama.cpp {form}", peer, target)


def _size(tokens: int, cached: int) -> str:
    return f"{tokens} after {cached}"


def _steps(folder: Path) -> dict[str, Result]:
    from predictor.neural.transformer import Transformer

    began = time.perf_counter()
    transformer = Transformer(folder)
    results = {"loading": Result(time.perf_counter() - began)}
    for cached in _CACHED:
        text = list(range(cached))
        while new := transformer.align(text):
            transformer.run(new[: _TOKENS[-1]], [])
        for tokens in _TOKENS:
            branches, times = [(), *((token,) for token in range(1, tokens))], []
            for _ in range(_STEPS):
                transformer.align(text[:-1])
                times.append(timed(partial(transformer.run, text[-1:], branches)))
            results[_size(tokens, cached)] = Result(fmean(times))
    return results


def _llama_steps(folder: Path | None, model: str) -> dict[str, Outcome]:
    from predictor.neural.session import threads

    sizes = [_size(tokens, cached) for cached in _CACHED for tokens in _TOKENS]
    program = folder and shutil.which("llama-batched-bench", path=folder)
    if not (folder and program and (folder / model).is_file()):
        return dict.fromkeys(sizes, Missing(f"give --llama, a folder with llama-batched-bench and {model}"))
    options = {
        "--model": folder / model,
        "--threads": threads(),
        "--n-gpu-layers": 0,
        "--ctx-size": 1024,
        "-npp": ",".join(map(str, _CACHED)),
        "-npl": ",".join(map(str, _TOKENS)),
        "-ntg": _STEPS,
        "--output-format": "jsonl",
    }
    # With the first two, all its sequences share one text and one cache, as our branches do.
    command = [program, "-pps", "--kv-unified", *(str(part) for pair in options.items() for part in pair)]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    runs = (json.loads(line) for line in printed.splitlines() if line.startswith("{"))
    found = {_size(run["pl"], run["pp"]): Result(run["t_tg"] / _STEPS) for run in runs}
    return {size: found.get(size, Missing("llama-batched-bench stopped", failed=True)) for size in sizes}
