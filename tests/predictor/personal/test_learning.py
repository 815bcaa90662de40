import pytest

from predictor import ForewordError, Predictor
from predictor.personal.decisions import WordStatus

REPORT = "The grommetizer feeds the flange press. Each grommetizer needs oil, or the flange press will jam."


def uses(predictor):
    return {entry.word: entry.uses for entry in predictor.my_words.entries()}


def test_a_capital_that_starts_a_sentence_is_not_learnt(predictor):
    for _ in range(3):
        predictor.learn("Maybe later.")
    assert predictor.suggest("and may")[0].split()[0] == "maybe"
    assert "Maybe" not in predictor.suggest("and may")


def test_a_pair_is_learnt_whatever_its_case(predictor):
    predictor.learn("Purple kettle")
    assert predictor.suggest("a purple k")[0] == "kettle"


def test_a_new_name_is_offered_from_its_first_use_and_after_a_restart(predictor):
    predictor.learn("We met Zorblax today.")
    assert predictor.suggest("I saw Zor")[0] == Predictor().suggest("I saw Zor")[0] == "Zorblax"
    assert predictor.checker.unknown_words("Zorblax’s hat") == []
    assert "Zorblax" not in Predictor(personal=False).suggest("I saw Zor")


def test_only_the_text_is_learnt_and_not_what_it_follows(predictor):
    predictor.learner.learn("kettle", before="I bought a purple ")
    assert uses(predictor) == {"kettle": 1}
    assert predictor.suggest("my purple k")[0] == "kettle"


def test_recent_words_win(predictor):
    predictor.learn("We met Zorblax today.\n" * 2)
    predictor.learn("one two three four five six seven eight nine ten\n" * 6000)
    predictor.learn("We met Zorquux today.")
    assert predictor.suggest("We met Zor")[0].startswith("Zorquux")


def test_a_habit_becomes_a_phrase_and_its_first_word_stays(predictor):
    for _ in range(6):
        predictor.learn("Please let me know if you have any questions.")
    chips = predictor.suggest("Please l")
    assert chips[0] == "let me know if you have any questions."
    assert "let" in chips


@pytest.mark.parametrize("word", ["wiht", "nolij"])
def test_a_misspelling_waits_for_approval(predictor, word):
    for _ in range(5):
        predictor.learn(f"This is my {word} now.")
    assert word not in " ".join(
        predictor.suggest(f"This is my {word[:3]}", 20) + predictor.suggest("This is ")
    )
    assert predictor.checker.unknown_words(word) == [(0, len(word))]
    assert (word, 5, WordStatus.WAITING) in predictor.my_words.entries()
    predictor.my_words.add(word)
    assert predictor.suggest(f"This is my {word[:3]}")[0].split()[0] == word
    assert predictor.checker.unknown_words(word) == []


def test_forgotten_means_gone_from_the_file(predictor, stored):
    predictor.learn("We met Zorblax today. ZORBLAX was late.\n" + "Some other words here.\n" * 50)
    assert predictor.suggest("I saw Zor")[0] == "Zorblax"
    predictor.my_words.forget("zorblax")
    assert b"zorblax" not in stored()
    assert "Zorblax" not in predictor.suggest("I saw Zor") + Predictor().suggest("I saw Zor")
    assert uses(predictor)["today"] == 1


def test_a_word_can_be_added_recased_and_deleted(predictor):
    predictor.my_words.add("florbin")
    assert "florbin" in predictor.suggest("a florb")
    predictor.learn("the florbin hums")
    predictor.my_words.add("FlorBin")
    predictor.learn("the florbin hums")
    assert [entry for entry in predictor.my_words.entries() if "orb" in entry.word.lower()] == [
        ("FlorBin", 2, WordStatus.APPROVED)
    ]
    assert predictor.suggest("the florb")[0].split()[0] == "FlorBin"
    predictor.my_words.forget("florbin")
    assert set(uses(predictor)) == {"the", "hums"}


@pytest.mark.parametrize("text", ["", "two words", "x7", "a" * 41, "'; DROP TABLE words"])
def test_only_a_word_can_be_added(predictor, text):
    with pytest.raises(ForewordError, match="not one word"):
        predictor.my_words.add(text)


def test_blocking_and_allowing(predictor):
    predictor.my_words.block("much")
    assert "much" not in predictor.suggest("Thank you very much. Thank you very ", 20)
    predictor.learn("That is bullshit.")
    assert "bullshit" not in predictor.suggest("That is bulls")
    predictor.my_words.add("bullshit")
    assert predictor.suggest("That is bulls")[0] == "bullshit"


@pytest.mark.parametrize(
    ("text", "secrets"),
    [
        ("use x7Qp!k2z now", ["x7qp", "k2z"]),
        ("card 4111 1111 1111 1111 now", ["4111"]),
        ("card 4111-1111-1111-1111 now", ["4111"]),
        ("use Zebra!Quokka or qTzVbRwa or wombat-7 now", ["zebra", "quokka", "qtzvbrwa", "wombat"]),
        ("The password for the bank is quokka zebra. Go now", ["quokka", "zebra"]),
        ("Password: quokka\nGo now", ["quokka"]),
        *(
            (f"{announcing}quokka\nGo now", ["quokka"])
            for announcing in (
                "Password for the wifi: ",
                "**Password**: ",
                "My password is\n",
                "My password's ",
                "API key: ",
                "Mot de passe\u00a0: ",
                "Das Bankpasswort ist ",
                "Мой пароль ",
            )
        ),
        ("write to quokka@example.org now", ["quokka"]),
    ],
)
def test_secrets_are_never_stored(predictor, stored, text, secrets):
    predictor.learn(text)
    list(predictor.learner.learn_from([text], "notes"))
    assert "now" in uses(predictor)
    assert [secret for secret in secrets if secret.encode() in stored()] == []


def test_nothing_is_stored_while_paused(predictor, stored):
    predictor.my_words.paused = True
    Predictor().learn("We met Zorblax.")
    list(predictor.learner.learn_from(["We met Zorblax."]))
    assert b"zorblax" not in stored()
    predictor.my_words.paused = False
    predictor.learn("We met Zorblax.")
    assert b"zorblax" in stored()


def test_old_texts_are_not_learnt_twice(predictor):
    assert sum(predictor.learner.learn_from([REPORT, REPORT])) == len(REPORT.split())
    assert sum(predictor.learner.learn_from([REPORT + "\nOne more line."])) == 3


def test_a_topic_is_switched_on_and_off(predictor, stored):
    list(predictor.learner.learn_from([REPORT], "Machines"))
    assert predictor.my_words.entries() == []
    assert predictor.suggest("the gromm")[0].split()[0] == "grommetizer"
    predictor.my_words.switch_topic("machines", active=False)
    assert [(topic.name, topic.active) for topic in predictor.my_words.topics()] == [("Machines", False)]
    assert "grommetizer" not in predictor.suggest("the gromm")
    predictor.my_words.delete_topic("Machines")
    assert b"grommetizer" not in stored()


@pytest.mark.parametrize(("topic", "word"), [("Cooking", "gruel"), ("Gardens", "grubs")])
def test_trust_moves_to_the_topic_that_predicts_well(predictor, topic, word):
    advice = {
        "Cooking": "simmer the stock gently then whisk in butter and season with thyme before serving",
        "Gardens": "prune the roses hard then mulch with bark and stake every dahlia before flowering",
    }
    for name, own_word in {"Cooking": "gruel", "Gardens": "grubs"}.items():
        list(predictor.learner.learn_from([f"the pot holds {own_word}", advice[name]], name))
    predictor.learn(advice[topic])
    assert predictor.suggest("my pot holds gru")[0] == word


def test_a_snippet_is_the_first_chip_for_its_trigger(predictor):
    predictor.my_words.set_snippet("addr", "1 High Street\r\nThe Town")
    assert predictor.suggest("Send it to Addr")[0] == "1 High Street\nThe Town"
    assert "address" in predictor.suggest("Send it to addr")
    predictor.my_words.delete_snippet("addr")
    assert predictor.my_words.snippets() == {}


@pytest.mark.parametrize(("text", "chip"), [("on my way", "On my way"), ("me@example.org", "me@example.org")])
def test_a_snippet_takes_its_trigger_s_capital_unless_it_is_an_address(predictor, text, chip):
    predictor.my_words.set_snippet("omw", text)
    assert predictor.suggest("I have left. Omw")[0] == chip


def test_erasing_leaves_nothing(predictor, stored):
    predictor.learn("We met Zorblax.")
    predictor.my_words.set_snippet("sig", "Yours, Zorblax")
    predictor.suggest("I saw Zor")
    predictor.my_words.erase()
    assert b"zorblax" not in stored()
    assert "Zorblax" not in predictor.suggest("I saw Zor")


def test_only_changing_its_case_turns_an_ordinary_word_into_a_name(predictor):
    predictor.learn("Please pay the bill")
    predictor.my_words.add("Bill")
    predictor.learn("Please pay the bill")
    assert predictor.suggest("Please pay the bi")[0].startswith("bill")
    predictor.my_words.change_case("Bill")
    assert uses(predictor)["Bill"] == 2


def test_blocking_or_forgetting_a_word_covers_its_possessive(predictor, stored):
    predictor.learn("We fed Zorblax's dog")
    predictor.my_words.block("Zorblax")
    assert not any("Zorblax" in chip for chip in predictor.suggest("We fed Zor"))
    assert predictor.next_letters("We fed Zor").get("b", 0) < 0.9
    predictor.my_words.forget("Zorblax")
    assert b"zorblax" not in stored()
