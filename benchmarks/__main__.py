"""Times each feature through each interface, beside a peer or a baseline, and prints one table."""

import argparse
import pkgutil
import sys
import tempfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

import benchmarks
from benchmarks.harness import Inputs, Missing, table
from predictor.command import run_command
from predictor.errors import ForewordError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    option = parser.add_argument
    option("names", nargs="*", metavar="NAME", help="benchmarks, or the starts of their names (default: all)")
    option("--list", action="store_true", help="only name and describe the benchmarks")
    corpus = "a file or folder of English prose that nothing was tuned to; may be repeated"
    option("--corpus", type=Path, action="append", default=[], metavar="PATH", help=corpus)
    text = "the same in another language, as one UTF-8 file; may be repeated"
    option("--text", action="append", default=[], metavar="CODE=FILE", help=text)
    peer = "presage or aspell, behind the protocol of --serve; may be repeated"
    option("--peer", action="append", default=[], metavar="NAME=COMMAND", help=peer)
    option("--kenlm", type=Path, metavar="DIR", help="holds lmplz and build_binary (default: on the PATH)")
    llama = "holds llama-batched-bench, and models named like SmolLM2-135M-Q8_0.gguf"
    option("--llama", type=Path, metavar="DIR", help=llama)
    option("--scratch", type=Path, metavar="DIR", help="keeps the inputs made from one corpus between runs")
    options = parser.parse_args(arguments)
    return run_command("benchmarks", lambda: _run(options))


def _run(options: argparse.Namespace) -> None:
    if options.list:
        for name, module in _benchmarks().items():
            summary = (module.__doc__ or "").partition("\n")[0]
            print(f"{name:22} {summary}{' Runs only when named.' * _is_long(module)}")
        return
    chosen = _chosen(options.names)
    peers, texts = _named(options.peer, "--peer as NAME=COMMAND"), _named(options.text, "--text as CODE=FILE")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(options.scratch or temporary).absolute()
        scratch.mkdir(parents=True, exist_ok=True)
        inputs = Inputs(options.corpus, peers, options.kenlm, scratch, options.llama, texts)
        failures = 0
        print(table.heading(), flush=True)
        for row in (row for module in chosen for row in module.rows(inputs)):
            print(table.line(row), flush=True)
            failures += any(isinstance(side, Missing) and side.failed for side in (row.ours, row.theirs))
    if failures:
        raise ForewordError(f"{failures} of the measurements failed.")


def _named(values: list[str], form: str) -> dict[str, str]:
    named = dict(value.partition("=")[::2] for value in values)
    if not all(map(str.strip, named.values())):
        raise ForewordError(f"Give each {form}.")
    return named


def _benchmarks() -> dict[str, ModuleType]:
    names = (found.name for found in pkgutil.walk_packages(benchmarks.__path__, "benchmarks."))
    modules = {name.partition(".")[2]: import_module(name) for name in names if "__" not in name}
    return {name: module for name, module in modules.items() if hasattr(module, "rows")}


def _chosen(wanted: list[str]) -> list[ModuleType]:
    known = _benchmarks()
    chosen: dict[str, ModuleType] = {}
    for start in wanted or [""]:
        matching = {
            name: module
            for name, module in known.items()
            if name == start or (name.startswith(start) and not _is_long(module))
        }
        if not matching:
            raise ForewordError(f"There is no benchmark {start}. Choose from: {', '.join(known)}.")
        chosen |= matching
    return list(chosen.values())


def _is_long(module: ModuleType) -> bool:
    return getattr(module, "ONLY_WHEN_NAMED", False)


if __name__ == "__main__":
    sys.exit(main())
