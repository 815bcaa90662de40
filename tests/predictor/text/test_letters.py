import pytest

from lmbuild.build import build
from lmbuild.cli import main as lmbuild
from lmbuild.errors import BuildError
from lmbuild.progress import Progress
from lmbuild.recipe import read_recipe
from predictor import Predictor
from predictor.text.language import Language, listed
from predictor.text.letters import OPENING, SIGNATURE, mark_after
from predictor.text.tokens import Tokeniser

LETTERS = "Dear Sir,\n\nThank you for writing. Apples are red.\nKind regards,\nZorblax\nApples are green.\n"


@pytest.mark.parametrize(
    ("code", "line", "mark"),
    [
        ("en", "Dear Sir or Madam,", OPENING),
        ("en", "  hi sam ", OPENING),
        ("en", "Hello!", OPENING),
        ("en", "Hi Sam, can you come on Monday?", None),
        ("en", "Hello is what he said", None),
        ("en", "Historians say,", None),
        ("en", "With kind regards,", SIGNATURE),
        ("en", "Thanks,", SIGNATURE),
        ("en", "Thanks", None),
        ("de", "Sehr geehrte Frau Dr. Berg,", OPENING),
        ("de", "Mit freundlichen Grüßen", SIGNATURE),
        ("es", "Estimados señores:", OPENING),
        ("es", "¡Hola!", OPENING),
        ("fr", "Madame, Monsieur,", OPENING),
        ("fi", "Ystävällisin terveisin", SIGNATURE),
        ("ru", "Здравствуйте, Анна Ивановна!", OPENING),
        ("xx", "", None),
    ],
)
def test_greetings_and_sign_offs_are_recognised(code, line, mark):
    assert mark_after(line, code) == mark


def test_spanish_opening_marks_are_tokens():
    assert Tokeniser(Language.named("es")).tokens("¿Qué? ¡¡Sí!") == ["¿", "Qué", "?", "¡", "Sí", "!"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n", "\u2029"])
def test_what_follows_a_greeting_is_learnt_apart_from_other_sentences(build_model, line_end):
    predictor = Predictor(build_model(LETTERS), personal=False)
    assert predictor.suggest(f"Dear Madam,{line_end}", 1) == ["Thank"]
    assert predictor.suggest(f"Pears, plums,{line_end}", 1) == ["Apples"]


def test_a_model_that_saw_no_letters_starts_a_sentence_after_a_greeting(build_model):
    predictor = Predictor(build_model("Apples are red.\nApples are green.\n"), personal=False)
    assert predictor.suggest("Dear Madam,\n", 1) == ["Apples"]


def test_a_recipe_can_remove_names_keep_repeats_and_skip_lines(tmp_path):
    (tmp_path / "own.txt").write_text("Skipped words.\nAsk Mr. Quux now.\n" + LETTERS * 2)
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        "mask_names = true\n[[source]]\npath = 'own.txt'\n"
        "beside_recipe = true\nrepeats = true\nskip_lines = 1"
    )
    (tmp_path / "corpus").mkdir()
    arguments = ["build", str(tmp_path / "corpus"), "--recipe", str(recipe), "--out", str(tmp_path / "m")]
    assert lmbuild([*arguments, "--quiet"]) == 0
    sentences = (tmp_path / "m" / "sentences.txt").read_text()
    assert sentences.count("<opening> Thank") == 2
    assert not any(word in sentences for word in ("Skipped", "Quux", "Zorblax"))


def test_skipping_all_of_a_source_is_an_error(tmp_path):
    (tmp_path / "a.txt").write_text(LETTERS)
    (tmp_path / "r.toml").write_text(
        "[[source]]\npath = 'a.txt'\n[[source]]\npath = 'a.txt'\nskip_lines = 600"
    )
    with pytest.raises(BuildError, match="skip_lines leaves nothing"):
        build(read_recipe(tmp_path / "r.toml", tmp_path), tmp_path / "m", Progress())


def test_ordinary_surnames_follow_a_title_in_place_of_a_corpus_s_characters(tmp_path, invented_sentences):
    lines = invented_sentences(300).splitlines()
    (tmp_path / "a.txt").write_text("".join(f"Ask Mr. Quux and {line}\n" for line in lines))
    (tmp_path / "r.toml").write_text("mask_names = true\n[[source]]\npath = 'a.txt'")
    build(read_recipe(tmp_path / "r.toml", tmp_path), tmp_path / "m", Progress())
    chips = Predictor(tmp_path / "m", personal=False).suggest("Dear Mr. ", 3)
    assert {chip.split()[0] for chip in chips} <= set(listed("en", "surnames"))


def test_the_writer_s_name_follows_their_sign_off_once_two_documents_have_it():
    predictor = Predictor()
    predictor.learn("The parcel came.\n\nKind regards,\n\nZorblax")
    assert "Zorblax" not in predictor.suggest("See you.\nBest wishes,\n", 20)
    assert predictor.suggest("See you.\nBest wishes,\nZ", 1) == ["Zorblax"]
    predictor.learn("The bill is paid.\nYours sincerely,\nZorblax")
    assert predictor.suggest("See you.\nBest wishes,\n", 1) == ["Zorblax"]
