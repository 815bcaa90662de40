import pytest

from lmbuild.cli import main
from predictor.safety.block_list import BlockList
from predictor.text.language import Language
from predictor.text.tokens import Tokeniser


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "Am 3. Mai kam z. B. Dr. Weber.| Das war 1990.| Sie rief: „Halt!“| Gut.|"),
        ("fr", "M. Roux arrive, cf. Paris.| Quoi ?| Mme. Petit part.|"),
        ("fi", "Hän tuli 6. Tammikuuta esim. Turusta.| Hyvä.|"),
        ("ru", "Он жил на ул. Мира, т. е. Там же, где А. Блок.| Да.|"),
    ],
)
def test_typing_and_cleaning_find_the_same_sentence_ends(tmp_path, code, text):
    tokeniser = Tokeniser(Language.named(code))
    plain = text.replace("|", "")
    assert " ".join(chunk + "|" * tokeniser.ends_sentence(chunk) for chunk in plain.split()) == text
    (tmp_path / "a.txt").write_text(plain, encoding="utf-8")
    assert main(["clean", str(tmp_path / "a.txt"), "--out", str(tmp_path / "m"), "--language", code]) == 0
    assert (tmp_path / "m" / "sentences.txt").read_bytes().count(b"\n") == text.count("|")


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("fr", "« Qu’il vienne\u202f! », dit-elle", "“ Qu' il vienne ! ” , dit-elle"),
        ("fr", "jusqu'à aujourd'hui", "jusqu' à aujourd'hui"),
        ("de", "„Grüß dich“ und »Tschüss«", "“ Grüß dich ” und “ Tschüss ”"),
        ("ru", "«Ёлка» — это всё.", "“ Ёлка ” — это всё ."),
    ],
)
def test_quotes_and_elision(code, text, tokens):
    assert Tokeniser(Language.named(code)).tokens(text) == tokens.split()


@pytest.mark.parametrize(
    ("code", "blocked", "allowed"),
    [
        ("de", "Scheiße Arschloch verfickte", "Marsch Barsch schwul lesbisch Penis Vergewaltigung Schwanz"),
        ("fr", "merde Connards enculé", "conte culture député lesbienne pénis viol baiser Niger"),
        ("fi", "vittu Paskaa perkeleen", "persoona huolto homo lesbo raiskaus helvetti kuusi sovittu"),
        ("ru", "Блядь заебал говно", "хлеб страхует рубля себе мудрый жидкость гей Херсон небо посрамлены"),
    ],
)
def test_block_lists_spare_plain_words(code, blocked, allowed):
    blocks = BlockList.shipped(code).blocks
    assert [word for word in f"{blocked} {allowed}".split() if blocks(word)] == blocked.split()
