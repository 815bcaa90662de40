import codecs

import pytest

from predictor.text.encodings import detect_encoding
from predictor.text.language import Language, code_pages, shipped_languages

WESTERN = "I don’t know.|naïve résumé|Add ½ cup|déjà vu|£5|Zoë|„Gruß“|Où ?|5 × 3|© 2020|20°C|œuf|Hyvää yötä"


@pytest.mark.parametrize("language", ["en", "de", "fi", "fr", "nl"])
@pytest.mark.parametrize("text", WESTERN.split("|"))
def test_a_short_western_text_is_read_rightly(text, language):
    assert detect_encoding(text.encode("cp1252"), [language]) == "cp1252"


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        *(("Привет, как дела?", name, "ru") for name in ("cp1251", "koi8_r", "cp866")),
        ("I don’t know.", "cp1252", "ru"),
        ("Zażółć gęślą jaźń", "cp1250", "pl"),
        ("Καλημέρα, τι κάνεις σήμερα;", "cp1253", "el"),
        ("こんにちは、世界。これはテストです。", "cp932", "ja"),
    ],
)
def test_the_writers_language_brings_its_code_pages(text, encoding, language):
    assert detect_encoding(text.encode(encoding), [language]) == encoding


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"])
def test_unicode_needs_no_language(encoding, mark):
    assert detect_encoding(f"{mark}A café by the river, дом".encode(encoding), []) == encoding


@pytest.mark.parametrize("start", ["It’s a café.\n" * 200, "\ufeffPlain"], ids=["long", "marked"])
def test_a_stray_byte_does_not_outvote_utf_8(start):
    assert detect_encoding(start.encode() + b"\xff and more", ["en", "ru"]) == "utf_8"


@pytest.mark.parametrize("code", shipped_languages())
def test_every_shipped_language_names_its_code_pages(code):
    assert [codecs.lookup(page) for page in code_pages(code)], Language.named(code).name
