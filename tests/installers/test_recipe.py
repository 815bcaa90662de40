import plistlib
import struct
import sys
import tomllib
from importlib import metadata
from pathlib import PurePath

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installers.freezing.contents import UNUSED_MODULES, is_used_plugin, needed, own_modules
from installers.freezing.licences import write_licences
from installers.macos.bundle import info_plist
from installers.product import ROOT


@pytest.mark.parametrize(
    ("system", "machine"),
    [("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("linux", "x86_64")],
)
def test_the_pins_meet_the_requirements(system, machine):
    def applying(lines):
        facts = {"sys_platform": system, "platform_machine": machine}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(facts)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    lines = (ROOT / "installers" / "pins.txt").read_text(encoding="utf-8").splitlines()
    pins = {pin.name: str(pin.specifier)[2:] for pin in applying(line for line in lines if line[0] != "#")}
    for wanted in applying(project["dependencies"] + extras):
        pinned = pins.get(canonicalize_name(wanted.name))
        assert pinned, f"{wanted}: run the command at the top of installers/pins.txt"
        assert pinned in wanted.specifier


@pytest.mark.parametrize(
    ("plugin", "is_used"),
    [
        ("platforms/qwindows.dll", True),
        ("platforms/libqcocoa.dylib", True),
        ("styles/libqmacstyle.dylib", True),
        ("iconengines/libqsvgicon.dylib", True),
        ("texttospeech/qtexttospeech_sapi.dll", True),
        ("platforminputcontexts/libibusplatforminputcontextplugin.so", True),
        ("platforminputcontexts/qtvirtualkeyboardplugin.dll", False),
        ("multimedia/libffmpegmediaplugin.dylib", False),
        ("imageformats/libqpdf.so", False),
    ],
)
def test_which_qt_plugins_are_bundled(plugin, is_used):
    assert is_used_plugin(PurePath("Qt/plugins", plugin)) == is_used


def test_no_link_is_left_to_a_file_that_is_left_out():
    library = "onnxruntime/capi/libonnxruntime.1.dylib"
    kept = ("resources/trust/ngram.toml", "ngram.toml", "DATA")
    assert needed([(library, "x", "BINARY"), ("libonnxruntime.1.dylib", library, "SYMLINK"), kept]) == [kept]


@pytest.mark.skipif(sys.platform != "linux", reason="only there are the system's libraries bundled")
def test_pythons_own_copy_of_a_library_is_preferred_to_the_systems(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    (own := tmp_path / "lib" / "libexpat.so.1").parent.mkdir()
    own.touch()
    found = [(name, f"/lib/{name}", "BINARY") for name in (own.name, "libffi.so.8")]
    assert [source for _, source, _ in needed(found)] == [str(own), "/lib/libffi.so.8"]


def test_forewords_translations_are_bundled_and_most_of_qts_are_not():
    ours = ("resources/translations/de.po", "de.po", "DATA")
    assert needed([ours, ("PySide6/Qt/translations/qtbase_ja.qm", "qtbase_ja.qm", "DATA")]) == [ours]


def test_only_this_systems_adapter_is_bundled():
    assert (
        len({f"editor.anywhere.{name}" for name in ("linux", "macos", "windows")} & set(own_modules())) == 1
    )


def test_no_dependency_is_left_out_as_unused():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert not {Requirement(line).name for line in project["dependencies"]} & set(UNUSED_MODULES)


def test_modules_that_are_imported_late_are_bundled():
    assert {"editor.assist.learning.from_files", "predictor.neural.install", "lmbuild"} <= set(own_modules())


def test_licences_are_those_of_the_bundled_files(tmp_path):
    sources = [str(metadata.files(name)[0].locate()) for name in ("PySide6-Essentials", "tokenizers")]
    text = write_licences(sources, tmp_path).read_text(encoding="utf-8")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert f"tokenizers {metadata.version('tokenizers')}" in text
    assert "pytest" not in text
    for words_of_a_licence_inside_qt in (
        "The FreeType Project LICENSE",
        "HarfBuzz is licensed under",
        "Philip Hazel",
        "PNG Reference Library License",
        "ICU License",
    ):
        assert words_of_a_licence_inside_qt in text


def test_macos_is_promised_no_older_than_qt_allows(tmp_path):
    def library(name, major, minor):
        header = struct.pack("<8I", 0xFEEDFACF, 0x0100000C, 0, 6, 1, 24, 0, 0)
        build_version = struct.pack("<6I", 0x32, 24, 1, major << 16 | minor << 8, 0, 0)
        (path := tmp_path / name).write_bytes(header + build_version)
        return str(path)

    files = [library("QtCore", 14, 4), library("QtCore.abi3.so", 26, 0)]
    assert info_plist(files)["LSMinimumSystemVersion"] == "14.4"


def test_macos_starts_the_editor_for_text_files_in_the_users_language():
    plist = plistlib.loads(plistlib.dumps(info_plist([])))
    assert (plist["CFBundleExecutable"], plist["LSBackgroundOnly"]) == ("foreword", False)
    assert "public.plain-text" in plist["CFBundleDocumentTypes"][0]["LSItemContentTypes"]
    assert {kind["LSHandlerRank"] for kind in plist["CFBundleDocumentTypes"]} == {"Alternate"}
    assert {"en", "de"} <= set(plist["CFBundleLocalizations"])
