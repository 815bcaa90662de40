"""The options of the `lmbuild` command."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from lmbuild.progress import STYLES
from lmbuild.recipe import DEFAULT_MEMORY, LEAST_MEMORY

_CORPUS = "txt, md, docx or HTML files, plain or compressed; folders, zips, globs; - for standard input"
_USAGE = {
    "build": "CORPUS... --out DIR [options]",
    "clean": "CORPUS... --out DIR [options]",
    "estimate": "SENTENCES --out DIR [options]",
    "import": "ARPA --out DIR [options]",
    "evaluate": "(MODEL... [--text FILE...] | --study CORPUS...) [options]",
    "report": "CORPUS... --out FILE [options]",
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lmbuild",
        description="Builds n-gram models for Foreword.",
        epilog="To start: lmbuild build my-texts --out my-model. Each command has its own --help.",
    )
    commands = parser.add_subparsers(prog="lmbuild", required=True, metavar="COMMAND", dest="command")

    def add(
        name: str, summary: str, *groups: Callable[[argparse.ArgumentParser], None]
    ) -> Callable[..., object]:
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, usage=f"%(prog)s {_USAGE[name]}"
        )
        for group in (*groups, _running):
            group(command)
        return command.add_argument

    option = add(
        "build",
        "make a model from text: clean, estimate and pack",
        _out,
        _corpus,
        _split,
        _weights,
        _words,
        _model,
        _packing,
    )
    option("corpus", nargs="+", type=Path, help=_CORPUS)
    option("--per-source", action="store_true", help="build a model for each source, in folders under --out")

    option = add("clean", "only write cleaned sentences", _out, _corpus, _split, _words)
    option("corpus", nargs="+", type=Path, help=_CORPUS)

    option = add("estimate", "only estimate and pack", _out, _model, _packing)
    option("sentences", type=Path, help="one sentence a line, tokens parted by spaces")

    option = add("import", "adopt an ARPA file", _out, _packing)
    option("arpa", type=Path, help="from lmplz, SRILM or the like; plain or compressed")

    option = add("evaluate", "score models side by side, or study a corpus", _corpus, _split, _weights)
    option("models", nargs="*", metavar="MODEL", help="installed models, or folders from lmbuild")
    option("--text", nargs="+", type=Path, metavar="FILE", help="score on this (default: the held-out text)")
    option("--part", choices=["dev", "test"], help="of the held-out text (default: test; dev for a study)")
    option("--study", nargs="+", type=Path, metavar="CORPUS", help="try orders, sizes, smoothings and more")
    option("--words", type=int, default=5000, metavar="N", help="to score in each source (default: 5000)")
    option("--json", action="store_true", help="print JSON instead of a table")
    option("--out", type=Path, metavar="FILE", help="also save the JSON, for `lmbuild report`")

    option = add("report", "describe a corpus in one HTML page", _corpus)
    option("corpus", nargs="+", type=Path, help=_CORPUS)
    option("--out", type=Path, required=True, metavar="FILE", help="the page to write")
    option("--evaluation", type=Path, metavar="FILE", help="JSON from `lmbuild evaluate`, to include")
    option("--block-list", type=Path, metavar="FILE", help="words to leave out: lines or CSV")
    option("--title", help="the heading of the page")
    return parser


def _out(command: argparse.ArgumentParser) -> None:
    command.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
    command.add_argument("--block-list", type=Path, metavar="FILE", help="words never to offer: lines or CSV")


def _corpus(command: argparse.ArgumentParser) -> None:
    option = command.add_argument
    option("--recipe", type=Path, metavar="FILE", help="sources, weights and settings for one corpus folder")
    option(
        "--sample", type=_percentage, metavar="PERCENT", help="use only this share of the lines, like 10%%"
    )
    option("--seed", type=int, metavar="N", help="picks the sample and the split (default: 0)")


def _split(command: argparse.ArgumentParser) -> None:
    command.add_argument("--split", metavar="TRAIN/DEV/TEST", help="hold text out, such as 80/10/10")


def _weights(command: argparse.ArgumentParser) -> None:
    command.add_argument("--mix", metavar="NAME=SHARE,...", help="such as blogs=30,news=50,twitter=20")


def _words(command: argparse.ArgumentParser) -> None:
    option = command.add_argument_group("which words are right").add_argument
    option("--word-list", action="append", dest="word_lists", metavar="FILE", help="right words, to be added")
    option(
        "--spell-checker",
        action="append",
        dest="spell_checkers",
        metavar="TAG",
        help="an installed Hunspell or Voikko dictionary, such as de_DE",
    )
    option("--spelling-from", metavar="MODEL", help="leave out what this model takes for misspellings")
    option(
        "--sensitive", type=_percentage, metavar="PERCENT", help="keep this share of sensitive words' uses"
    )


def _model(command: argparse.ArgumentParser) -> None:
    option = command.add_argument_group("the model").add_argument
    option("--order", type=int, metavar="N", help="the longest n-gram, 2 to 6 (default: 4)")
    option("--vocabulary", type=int, metavar="N", help="keep only the N commonest words and marks")
    option(
        "--coverage", type=_percentage, metavar="PERCENT", help="keep the words that make up this much text"
    )
    option(
        "--prune", type=int, nargs="+", metavar="N", help="for each order, drop n-grams seen N times or less"
    )
    option("--max-ngrams", type=int, metavar="N", help="keep only the N most useful n-grams")
    option(
        "--recurrent",
        type=float,
        metavar="N",
        help="also train a recurrent model, on N million tokens (slow)",
    )
    option("--recurrent-from", metavar="MODEL", help="take that model's recurrent part, with no training")
    option("--max-size", type=float, metavar="MB", help="prune until the model takes no more than this")


def _packing(command: argparse.ArgumentParser) -> None:
    option = command.add_argument_group("its files").add_argument
    option("--name", help="what the editor calls the model (default: the folder's name)")
    exact = "bits for each value in the binary, or 0 for exact (default: 8 for build, otherwise 0)"
    option("--quantise", type=int, metavar="BITS", help=exact)


def _running(command: argparse.ArgumentParser) -> None:
    option = command.add_argument_group("running").add_argument
    command.add_argument(
        "--language", type=_language, metavar="CODE", help="the language of the text (default: en)"
    )
    option(
        "--memory", type=_size, default=DEFAULT_MEMORY, metavar="SIZE", help="the most to use (default: 2G)"
    )
    option("--progress", choices=list(STYLES), default="bars", help="json is for a parent process")
    option("--quiet", action="store_const", const="none", dest="progress", help="the same as --progress none")


def _language(text: str) -> str:
    """A locale, such as `de_AT`, stands for its language."""
    return re.split("[-_]", text.lower())[0]


def _percentage(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a percentage, such as 10%") from None
    if 0 < value <= 1 and not text.endswith("%"):
        raise argparse.ArgumentTypeError(f"{text} could mean {text}% or {100 * value:g}%: write one of those")
    return value


def _size(text: str) -> int:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([MG])B?", text.upper())
    size = int(float(found[1]) * {"M": 1e6, "G": 1e9}[found[2]]) if found else 0
    if size < LEAST_MEMORY:
        raise argparse.ArgumentTypeError(
            f"give a size of at least {LEAST_MEMORY // 10**6}M, such as 800M or 3G"
        )
    return size
