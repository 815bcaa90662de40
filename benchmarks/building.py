"""Each command of `lmbuild`, beside KenLM's programs or the usual few lines of nltk."""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap

from benchmarks.harness import (
    Inputs,
    Missing,
    Outcome,
    Result,
    Row,
    Target,
    made,
    measure,
    scaled,
    time_command,
    timed,
)
from benchmarks.harness.servers import serving
from lmbuild.evaluation.typist import Typist
from predictor.text.language import Language

_SMALL, _LARGE = 100_000, 4_000_000
_RUN = re.compile(r"[^\x00-\x1f\ufffe\uffff]{1,60}")  # XML cannot hold control characters.
_SCORED = (500, 5000)


def rows(inputs: Inputs) -> Iterator[Row]:
    presage = _typed_with(inputs.peer("presage"), inputs.typed(_SCORED[0]))
    nltk = measure(_nltk, inputs.text(_SMALL))
    for words, scored in zip((_SMALL, _LARGE), _SCORED, strict=True):
        folder, text, size = emptied(inputs.scratch / "building"), inputs.text(words), f"{words:,} words"
        cleaning, sentences = cleaned(text, folder)
        yield Row(
            "Cleaning", "lmbuild", size, cleaning, f"nltk's pace on {_SMALL:,}", scaled(nltk, words / _SMALL)
        )
        from_word = lmbuild("clean", _as_docx(text, folder / "text.docx"), "--out", folder / "word")
        yield Row("Cleaning a .docx", "lmbuild", size, from_word, "the same as .txt", cleaning)
        estimating, arpa, packing = estimated(inputs, sentences, size, is_judged=words == _LARGE)
        yield estimating
        importing = lmbuild("import", arpa, "--out", folder / "imported")
        yield Row("Importing ARPA", "lmbuild", size, importing, "build_binary trie", packing)
        model = made(estimating.ours, folder / "ours")
        scoring = lmbuild("evaluate", model, "--text", inputs.typed(scored), f"--words={scored}")
        pace = scaled(presage, scored / _SCORED[0])
        yield Row(
            "Evaluating", "lmbuild", f"{scored:,} words", scoring, f"Presage's pace on {_SCORED[0]}", pace
        )
        reporting = lmbuild("report", text, "--out", folder / "report.html")
        yield Row("Reporting", "lmbuild", size, reporting, "Counter of 1- to 4-grams", measure(_count, text))
        shutil.rmtree(folder)


def lmbuild(*arguments: str | Path | Missing) -> Outcome:
    return time_command(sys.executable, "-m", "lmbuild", *arguments, "--quiet")


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def cleaned(text: Path | Missing, folder: Path) -> tuple[Outcome, Path | Missing]:
    outcome = lmbuild("clean", text, "--out", folder)
    return outcome, made(outcome, folder / "sentences.txt")


def estimated(
    inputs: Inputs, sentences: Path | Missing, size: str, *, is_judged: bool = True
) -> tuple[Row, Path | Missing, Outcome]:
    """The row for `estimate`, and of KenLM's side, its ARPA file and the time to make a binary of that."""
    folder = inputs.scratch / "building"
    options = ("-o4", "-S2G", "--discount_fallback", "-T", folder, "--text", sentences)
    counting = time_command(inputs.kenlm_program("lmplz"), *options, "--arpa", folder / "theirs.arpa")
    arpa = made(counting, folder / "theirs.arpa")
    # The same kind of binary as lmbuild writes.
    trie = ("-a22", "-S2G", "trie", arpa, folder / "theirs.binary")
    both = packing = time_command(inputs.kenlm_program("build_binary"), *trie)
    if isinstance(counting, Result) and isinstance(packing, Result):
        peak = max(counting.megabytes or 0, packing.megabytes or 0)
        both = Result(counting.value + packing.value, megabytes=peak)
    ours = lmbuild("estimate", sentences, "--order=4", "--out", folder / "ours")
    target = Target(ratio=0.5) if is_judged else Target()
    return Row("Estimating", "lmbuild", size, ours, "lmplz + build_binary", both, target), arpa, packing


def _as_docx(text: Path | Missing, path: Path) -> Path | Missing:
    """In runs of a few words, as a document that has been edited in Word is."""
    if isinstance(text, Missing):
        return text
    document = docx.Document()
    end = document.element.body.sectPr
    for line in text.read_text(encoding="utf-8").splitlines():
        runs = "".join(f'<r><t xml:space="preserve">{escape(run)}</t></r>' for run in _RUN.findall(line))
        end.addprevious(parse_xml(f'<p xmlns="{nsmap["w"]}">{runs}</p>'))
    document.save(str(path))
    return path


def _typed_with(peer: list[str] | Missing, text: Path | Missing) -> Outcome:
    """The simulated typist of `lmbuild evaluate`, on another predictor."""
    if isinstance(text, Missing):
        return text
    with serving(peer) as server:
        typist = Typist(lambda typed, n: server.ask({"text": typed, "n": n}), Language.named("en"))
        typist.type(text.read_text(encoding="utf-8"))
        return server.since_start()


def _nltk(text: Path) -> Result:
    def tokenise() -> None:
        from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

        sentences, words = PunktSentenceTokenizer(), NLTKWordTokenizer()
        with text.open(encoding="utf-8") as lines:
            for line in lines:
                for sentence in sentences.tokenize(line):
                    words.tokenize(sentence)

    return Result(timed(tokenise))


def _count(text: Path) -> Result:
    def commonest() -> None:
        words = text.read_text(encoding="utf-8").lower().split()
        for order in range(1, 5):
            Counter(zip(*(words[start:] for start in range(order)), strict=False)).most_common(20)

    return Result(timed(commonest))
