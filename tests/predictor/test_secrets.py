import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmbuild.cli import main as lmbuild
from lmbuild.inputs.decoding import BLOCK
from predictor import Predictor
from predictor.secrets.blotting import without_labelled_secrets, without_secrets

# The secrets are `quokka` and `wombat`, and `Zorblax` is prose.
SECRETS = [
    "Netflix pw: Quokka",
    "Wifi password\nquokka\nZorblax",
    "Wifi password\r\n\r\nquokka\r\nZorblax",
    "## Password for the bank\n\n- quokka wombat\n\nZorblax",
    "pass: quokka",
    "user: Zorblax pass: quokka",
    "Netflix pass: quokka wombat",
    "Pass:\nquokka",
    "passwd: quokka",
    "PIN: quokka",
    "The PIN is quokka.",
    "The password, by the way, is quokka.",
    "Security question: first pet\nAnswer: Quokka",
    "Site Password\nbank quokka\nshop wombat\n\nZorblax",
    'Site,User,Password\n"old\nbank",Zorblax,quokka\nshop,me,wombat',
    "Seed phrase:\n\napple\n\nquokka\n\nwombat\n\nWe met Zorblax.",
    "DB_PASSWORD=quokka",
    '{"password": "quokka"}',
    "<b>Password</b>: quokka",
    "Password (bank) - quokka",
    "Password\tquokka",
    "password,quokka",
    "The wifi key is quokka. Zorblax knows.",
    "The Wi-Fi key is now quokka, so tell Zorblax.",
    "The password is correct quokka wombat staple.",
    'The password is "the quokka".',
    "My password is quokka and I told Zorblax.",
    "My password for the bank will be quokka.",
    "I changed my password to quokka yesterday.",
    "Use the password quokka to see Zorblax.",
    "Security answer: Quokka",
    "What's the wifi password? Quokka.",
    "My mother's maiden name is Quokka.",
    "Quokka is my password.",
    "Tell Zorblax that quokka wombat is the new wifi password",
    "I use quokka as my password.",
    "Site,User,Password\nbank,Zorblax,quokka\nshop,me,wombat\n",
    'Site,Password,Notes\n"bank, old","quokka,wombat",Zorblax\n',
    "Site;Password;Notes\r\nbank;quokka;Zorblax\r\n\r\nshop;wombat;none\r\n",
    "Pass\tUser\nquokka\tZorblax\nwombat\tme",
    "| Site | Password |\n| --- | --- |\n| Zorblax | quokka |\n| shop | wombat |",
    "Site      Password\nZorblax   quokka\nshop      wombat",
    "Seed phrase:\nquokka river\napple wombat\n\nZorblax",
    "Seed phrase:\n1. apple\n2. quokka\n\n3. wombat\nThen we went to see Zorblax.",
    "Seed phrase: apple quokka\nriver wombat",
    "My recovery phrase is apple, quokka, wombat.",
    "Passwords\nbank: quokka\nshop - wombat\n\nZorblax",
    "Das WLAN-Passwort lautet Quokka. Zorblax kommt.",
    "Mein Password ist quokka.",
    "Kennwort für die Bank: quokka",
    "Quokka ist mein Passwort.",
    "Sicherheitsantwort: Quokka",
    "Seite;Passwort\nZorblax;quokka",
    "Le mot de passe du wifi est quokka.",
    "mdp\u00a0: quokka",
    "Mon code secret, c’est quokka.",
    "Quokka est mon mot de passe.",
    "Phrase de récupération :\nquokka\nwombat",
    "Salasanani on quokka wombat.",
    "Salasana verkkoon on quokka.",
    "Mun password on quokka.",
    "Quokka on salasanani.",
    "Wifin salasana\nquokka",
    "Пароль от почты — quokka",
    "пароль от почты quokka",
    "Quokka — мой пароль.",
    "Кодовое слово: quokka",
    "Сид-фраза:\nquokka\nwombat",
]
PROSE = [
    "Pin the notice to the board by Friday",
    "The pin is on the table.",
    "Geschichtsschreibung, Angstschweiß, Herbststrauß",
    "Please pass the salt to Zorblax.",
    "We let it pass: nobody wanted a quarrel.",
    "My bus pass is valid until March.",
    "The key is patience.",
    "Mountain pass: closed until spring",
    "Change your password\nZorblax says hello",
    "Security is more than a password",
    "Passwords should contain symbols",
    "Here is the key: practise a little every day.",
    "I forgot my password again and had to ring the bank.",
    "I forgot my password\nCan you help me with it?",
    "I wrote my password on a card.",
    "The password is too short.",
    "A good password is hard to remember.",
    "What is my password?",
    "A password manager is a useful thing.",
    "Passwords are a nuisance.\nGardens please everyone",
    "She changed her password. Zorblax was pleased.",
    "Bring a pen, your password, and some paper.\nThen, if you like, stay for tea.",
    "The compass: north, always",
    "Ich habe mein Passwort vergessen und rufe die Bank an.",
    "Mein Pass ist abgelaufen.",
    "J'ai oublié mon mot de passe hier soir.",
    "Le temps passe : il faut partir demain.",
    "Salasana on liian lyhyt.",
    "Я забыл пароль и позвонил в банк.",
    "Ключ лежит на столе.",
]
SECRET = re.compile(b"quokka|wombat", re.IGNORECASE)


@pytest.mark.parametrize("text", SECRETS)
def test_a_labelled_secret_goes_and_the_prose_around_it_stays(text):
    left = without_labelled_secrets(text)
    assert not SECRET.search(left.encode())
    assert left.count("Zorblax") == text.count("Zorblax")


@pytest.mark.parametrize("text", PROSE)
def test_prose_stays(text):
    assert without_secrets(text) == text


@given(
    st.lists(
        st.sampled_from(
            [*'İß\n\r\t ,:|"-.?', "password", "pin", "seed phrase", "PIN", "\u2028", " is ", "x", "\x1e"]
        )
    )
)
def test_positions_and_white_space_hold(parts):
    text = "".join(parts)
    assert list(map(str.isspace, without_secrets(text))) == list(map(str.isspace, text))


@pytest.mark.parametrize(
    "before",
    [
        "Netflix pw: ",
        "Wifi password\n",
        "The password is  \ufffd ",
        "Seed phrase:\napple\n",
        "Site,Pass\nshop, ",
    ],
)
def test_a_label_that_was_not_typed_still_counts(before):
    predictor = Predictor()
    predictor.learner.learn("quokka\n\nWe met Zorblax.", before)
    assert [entry.word for entry in predictor.my_words.entries()] == ["met", "we", "Zorblax"]


@pytest.mark.parametrize(
    "command",
    [["build", "--split=50/25/25"], ["clean", "--sample=70%"], ["report"]],
    ids=lambda words: words[0],
)
def test_no_output_of_lmbuild_holds_a_secret(command, tmp_path):
    (tmp_path / "notes.txt").write_bytes("\n\nThat was all of it.\n\n".join(SECRETS + PROSE).encode())
    out = tmp_path / "out" / ("report.html" if command == ["report"] else "model")
    assert lmbuild([*command, str(tmp_path / "notes.txt"), "--out", str(out), "--quiet"]) == 0
    written = b"".join(path.read_bytes() for path in out.parent.rglob("*") if path.is_file())
    assert b"zorblax" in written.lower()
    assert not SECRET.search(written)


def test_a_label_that_ends_one_block_covers_the_next(build_model):
    label = "\nWifi password\n"
    text = ("We met.\n" * (BLOCK // 8))[: BLOCK - len(label)] + label + "quokka\n"
    assert b"quokka" not in (build_model(text, command="clean") / "sentences.txt").read_bytes()
