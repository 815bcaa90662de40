"""Learning from text, requests once a million words are learnt, and exporting and importing them."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    Inputs,
    Missing,
    Result,
    Row,
    Target,
    in_turns,
    made,
    measure,
    measure_all,
    scaled,
    timed,
)
from benchmarks.harness.keystrokes import typed_into
from benchmarks.harness.servers import SERVE, first_reply, one_request, serving
from lmbuild.inputs.reading import document_text
from predictor import Predictor
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file
from predictor.text.words import WORD

_SMALL, _LARGE = 10_000, 1_000_000


def rows(inputs: Inputs) -> Iterator[Row]:
    home, export = inputs.scratch / "learnt", inputs.scratch / "learnt.json"
    presage = one_request(inputs.peer("presage"), "learn", inputs.text(_SMALL))
    served = one_request(SERVE, "learn", inputs.text(_SMALL))
    yield Row("Learning", "--serve", f"{_SMALL:,} words", served, "Presage", presage)
    for words in (_SMALL, _LARGE):
        shutil.rmtree(home, ignore_errors=True)
        size, learnt = f"{words:,} words", measure(_learn, inputs.text(words), home)
        pace = scaled(presage, words / _SMALL)
        yield Row("Learning from files", "library", size, learnt, f"Presage's pace on {_SMALL:,}", pace)
        store = made(learnt, home)
        exporting = measure(_export, store, export)
        file = made(exporting, export)
        plain = measure(_plain_json, file)
        yield Row("Exporting words", "library", size, exporting, "JSON alone, both ways", plain)
        yield Row("Importing words", "library", size, measure(_import, file), "JSON alone, both ways", plain)
        listed = measure_all(_import_list, inputs.text(words), inputs.scratch / "list.txt")
        yield Row(
            "Importing a word list",
            "library",
            f"those in {words:,}",
            listed["ours"],
            "one bare SQLite table",
            listed["bare"],
        )

    size, learnt_home = f"{_LARGE:,} learnt", {"FOREWORD_HOME": str(home)}
    command = store if isinstance(store, Missing) else SERVE
    start, empty_start = in_turns(partial(first_reply, command, learnt_home), partial(first_reply, SERVE))
    yield Row("Start-up", "--serve", size, start, "none learnt", empty_start)
    with serving(command, learnt_home) as full, serving(SERVE) as empty:
        ours, theirs = typed_into([full, empty], inputs.typed(1000))
    for name, target in (("median", Target(ratio=1.5)), ("p99", Target())):
        yield Row(f"Request, {name}", "--serve", size, ours[name], "none learnt", theirs[name], target)
    yield Row(
        "Forgetting a word",
        "library",
        size,
        measure(_forget, store),
        "rewriting the file alone",
        measure(_rewrite, store),
    )


def _predictor(home: Path | None = None) -> Predictor:
    if home:
        os.environ["FOREWORD_HOME"] = str(home)
    return Predictor()


def _learn(text: Path, home: Path) -> Result:
    learner = _predictor(home).learner
    seconds = timed(lambda: sum(learner.learn_from(document_text(text))))
    return Result(seconds, note=f"into {sum(path.stat().st_size for path in home.iterdir()) / 1e6:.0f} MB")


def _export(home: Path, file: Path) -> Result:
    my_words = _predictor(home).my_words
    return Result(timed(lambda: file.write_bytes(exported(my_words))))


def _import(file: Path) -> Result:
    return Result(timed(partial(import_file, _predictor().my_words, file)))


def _import_list(text: Path, file: Path) -> dict[str, Result]:
    words = sorted(set(WORD.findall(text.read_text(encoding="utf-8"))))
    file.write_text("\n".join(words), encoding="utf-8")
    with closing(sqlite3.connect(Path(os.environ["FOREWORD_HOME"], "bare"))) as bare:
        bare.execute("CREATE TABLE words (word TEXT PRIMARY KEY)")
        inserting = timed(lambda: bare.executemany("INSERT INTO words VALUES (?)", zip(words))) + timed(
            bare.commit
        )
    ours = Result(_import(file).value, note=f"{len(words):,} entries")
    return {"ours": ours, "bare": Result(inserting, megabytes=0)}


def _plain_json(file: Path) -> Result:
    return Result(timed(lambda: json.dumps(json.loads(file.read_bytes()))))


def _forget(home: Path) -> Result:
    return Result(timed(partial(_predictor(home).my_words.forget, "morning")))


def _rewrite(home: Path) -> Result:
    return Result(timed(_predictor(home).my_words.store.scrub))
