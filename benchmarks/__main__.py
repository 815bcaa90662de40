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
    peer = "presage or aspell, behind the protocol of --serve; may be repeated"
    option("--peer", action="append", default=[], metavar="NAME=COMMAND", help=peer)
    option("--kenlm", type=Path, metavar="DIR", help="holds lmplz and build_binary (default: on the PATH)")
    option("--scratch", type=Path, metavar="DIR", help="keeps the inputs made from one corpus between runs")
    options = parser.parse_args(arguments)
    return run_command("benchmarks", lambda: _run(options))


def _run(options: argparse.Namespace) -> None:
    if options.list:
        for name, module in _benchmarks().items():
            summary = (module.__doc__ or "").partition("\n")[0]
            print(f"{name:22} {summary}{' Runs only when named.' * _is_long(module)}")
        return
    chosen, peers = _chosen(options.names), dict(peer.partition("=")[::2] for peer in options.peer)
    if not all(map(str.strip, peers.values())):
        raise ForewordError("Give each --peer as NAME=COMMAND.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(options.scratch or temporary).absolute()
        scratch.mkdir(parents=True, exist_ok=True)
        inputs = Inputs(options.corpus, peers, options.kenlm, scratch)
        failures = 0
        print(table.heading(), flush=True)
        for row in (row for module in chosen for row in module.rows(inputs)):
            print(table.line(row), flush=True)
            failures += any(isinstance(side, Missing) and side.failed for side in (row.ours, row.theirs))
    if failures:
        raise ForewordError(f"{failures} of the measurements failed.")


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
