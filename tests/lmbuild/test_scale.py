"""Spilling, buckets and workers, shrunk so that a small corpus needs them."""

import json
import subprocess
import sys

import psutil
import pytest

from lmbuild.cli import main
from lmbuild.output import discard_unfinished
from lmbuild.storage import operations, workspace

LMBUILD = [sys.executable, "-m", "lmbuild"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "options", ["--order 5 --quantise 0", "--mix a=70 --max-ngrams 3000", "--prune 1 1 2"]
)
def test_spilling_changes_no_byte(tmp_path, monkeypatch, invented_sentences, options):
    for seed, name in enumerate("ab"):
        (tmp_path / name).write_text(invented_sentences(600, seed=seed).replace("\n", " and so on .\n"))
    monkeypatch.chdir(tmp_path)
    command = f"build a b --out m --quiet {options}".split()
    assert main(command) == 0
    in_memory = contents(tmp_path / "m")
    monkeypatch.setattr(workspace.Workspace, "window", 6000)
    monkeypatch.setattr(workspace, "ROWS_AT_ONCE", 1024)
    monkeypatch.setattr(operations, "_BUCKET_ROWS", 200)
    monkeypatch.setattr(operations, "_BUCKET_ROWS_AT_ONCE", 3000)
    assert main(command) == 0
    assert contents(tmp_path / "m") == in_memory


def test_too_many_tokens_for_the_limit_are_refused(tmp_path, capsys):
    (tmp_path / "a").write_text(" ".join(map(str, range(200_000))))
    assert main(["estimate", str(tmp_path / "a"), "--out", str(tmp_path / "m"), "--memory", "300M"]) == 1
    assert "Raise --memory" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_a_small_corpus_builds_in_a_gigabyte(tmp_path, invented_sentences):
    (tmp_path / "a").write_text(invented_sentences(40_000))
    limited = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", *LMBUILD]
    subprocess.run([*limited, "build", tmp_path / "a", "--out", tmp_path / "m"], check=True)


def test_progress_for_a_parent_process(build_model, tmp_path, capsys):
    build_model("the cat sat", "--progress", "json")
    *events, last = map(json.loads, capsys.readouterr().out.splitlines())
    fractions = [event["fraction"] for event in events if event["event"] == "progress"]
    assert (fractions[0], fractions[-1], last["event"]) == (0, 1, "done")
    assert fractions == sorted(fractions)
    assert main(["build", str(tmp_path / "none"), "--out", str(tmp_path / "m"), "--progress", "json"]) == 1
    assert json.loads(capsys.readouterr().out) == {
        "event": "error",
        "message": f"{tmp_path / 'none'} does not exist.",
    }


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_a_stopped_build_leaves_nothing_behind(build_model, invented_sentences, how):
    folder = build_model("the cat sat")
    before = contents(folder)
    command = [*LMBUILD, "build", "-", "--out", folder, "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as build:
        build.stdin.write(invented_sentences(1000).encode() * 250)
        build.stdin.flush()
        workers = psutil.Process(build.pid).children(recursive=True)
        assert workers or workspace.cores() == 1
        getattr(build, how)()
        # The workers share the pipe, so it ends only when the last of them has gone.
        _, errors = build.communicate(timeout=60)
    assert b"Traceback" not in errors
    if how == "kill" or sys.platform == "win32":
        discard_unfinished(folder)
    assert contents(folder) == before


def test_estimating_needs_no_nltk_and_help_no_numpy():
    code = (
        "import sys, lmbuild.cli; assert 'numpy' not in sys.modules;"
        "import lmbuild.commands; assert 'nltk' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
