import re
import subprocess
import sys
import tomllib

import pytest

import run

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks system packages")


@pytest.fixture
def new_clone(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(run, "PROGRAMS", tmp_path / ".venv" / run.PROGRAMS.name)
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def bare_system(new_clone, monkeypatch):
    monkeypatch.setattr(run, "can_load", lambda _: False)
    monkeypatch.setattr(run, "find_spec", lambda _: None)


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


@pytest.mark.parametrize(
    ("system", "machine", "version", "newest"),
    [("win32", "AMD64", 15, 14), ("darwin", "x86_64", 14, 13), ("darwin", "arm64", 9, 14)],
)
def test_a_python_with_no_wheels_is_refused_by_name(new_clone, monkeypatch, system, machine, version, newest):
    monkeypatch.setattr(run.platform, "machine", lambda: machine)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", (3, version, 0))
        message = refusal("test")
    assert f"needs Python 3.11 to 3.{newest} " in message
    assert "connection" not in message


def test_an_environment_from_such_a_python_is_made_again(new_clone):
    run.PROGRAMS.mkdir(parents=True)
    (run.PROGRAMS / "pip").touch()
    for version, will_do in (("3.12.1", True), ("3.15.0", False)):
        (run.ENVIRONMENT / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {version}\n")
        assert run.has_environment() == will_do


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
