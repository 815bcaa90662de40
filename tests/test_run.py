import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest

import run

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks system packages")
posix = pytest.mark.skipif(sys.platform == "win32", reason="shell scripts stand in for Pythons")
PYTHON = sys.executable


@pytest.fixture
def new_clone(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(run, "PROGRAMS", tmp_path / ".venv" / run.PROGRAMS.name)
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def bare_system(new_clone, monkeypatch):
    monkeypatch.setattr(run, "can_load", lambda _: False)
    monkeypatch.setattr(run, "find_python", lambda: sys.executable)
    monkeypatch.setattr(run, "output_of", lambda *_: None)  # It cannot import ensurepip.


@pytest.fixture
def another_python(new_clone, tmp_path, monkeypatch):
    """As if the Python that was started were of the wrong version, and the only one."""
    monkeypatch.setattr(sys, "executable", str(tmp_path / "another"))
    for name in ("PATH", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def script(path, command):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        run.main(list(arguments))
    return stop.value.code


def to_install(*arguments):
    return re.search("apt install (.*)", refusal(*arguments))[1].split()


@linux
@pytest.mark.parametrize("command", [[], ["test"]])
def test_a_bare_system_is_told_everything_at_once(bare_system, command):
    named = to_install(*command)
    assert {"libegl1", "libva2", "libva-drm2", "libpulse0", "fonts-dejavu-core"} <= set(named)
    assert any(name.endswith("-venv") for name in named)
    assert "libxcb-cursor0" in named
    assert ("speech-dispatcher-espeak-ng" in named) == (not command) == ("libxtst6" not in named)
    assert not run.ENVIRONMENT.exists()


@linux
def test_ci_gets_the_packages_that_a_person_is_told(bare_system, capsys):
    assert run.main(["packages", "test"]) == 0
    assert capsys.readouterr().out.split() == to_install("test")
    before_tests = (run.ROOT / ".ci" / "run").read_text().partition("python3 run.py test")[0]
    assert re.findall("(?m)^install_packages (.*)", before_tests) == ["$for_tests"]


@linux
def test_wayland_needs_its_own_libraries(bare_system, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "libwayland-cursor0" in to_install()
    assert "libxcb-cursor0" not in to_install()


@linux
def test_missing_speech_stops_the_tests_but_not_the_editor(new_clone, monkeypatch):
    monkeypatch.setattr(run, "can_load", lambda library: library != "libva.so.2")
    monkeypatch.setattr(run, "install", lambda _: None)
    assert to_install("test") == ["libva2"]
    assert "no screen" in refusal()


@posix
@pytest.mark.parametrize(
    ("place", "before"),
    [
        (f"later/python{run.VERSION}", ""),
        (f".local/bin/python{run.VERSION}", ""),
        ("py", f'[ "$1" = -{run.VERSION} ] && shift && '),
    ],
)
def test_the_right_python_is_found_past_one_that_fails(another_python, tmp_path, monkeypatch, place, before):
    monkeypatch.setenv("PATH", f"{tmp_path}:{tmp_path / 'later'}")
    script(tmp_path / f"python{run.VERSION}", "exit 127")
    script(tmp_path / place, f'{before}exec "{PYTHON}" "$@"')
    assert run.find_python() == PYTHON


@posix
@pytest.mark.parametrize(("system", "way"), [("win32", "winget"), ("darwin", "brew"), ("linux", "uv python")])
def test_without_it_one_message_says_how_to_get_it(another_python, monkeypatch, system, way):
    monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    message = refusal("test")
    assert f"needs Python {run.VERSION}," in message
    assert way in message
    assert not run.ENVIRONMENT.exists()


@posix
def test_an_environment_of_another_python_is_made_again(new_clone):
    script(run.PROGRAMS / "pip", "")
    assert not run.has_environment()
    script(run.PROGRAMS / "python", "printf '3.12 python'")
    assert not run.has_environment()
    run.make_environment()
    assert run.has_environment()


def test_the_project_requires_that_python():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"].startswith(f">={run.VERSION},")


@pytest.mark.parametrize(
    ("errors", "cause"),
    [
        ("WARNING: Retrying after NewConnectionError\nERROR: No matching distribution found", "a connection"),
        ("ERROR: No matching distribution found for onnxruntime>=1.23", "not made for Python"),
        ("ERROR: [Errno 28] No space left on device", "The reason is above"),
    ],
)
def test_a_failed_install_names_its_cause(new_clone, monkeypatch, errors, cause):
    monkeypatch.setattr(run, "has_environment", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 1, "", errors))
    with pytest.raises(SystemExit, match=cause) as stop:
        run.install(".")
    assert errors in stop.value.code


def test_the_installers_extra_is_enough_to_freeze():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = {re.match(r"\w+", line)[0] for line in project["optional-dependencies"]["installers"]}
    assert {"macholib", "pillow", "pyinstaller"} <= names
