"""The safety lists of the shipped languages other than English."""

from functools import cache

import pytest

from predictor import Predictor


@cache
def predictor(code, school=False):
    return Predictor(code, personal=False, school=school)


def words(chips):
    return set(" ".join(chips).lower().split())


@pytest.mark.parametrize(
    ("code", "text", "withheld"),
    [
        ("de", "Er ist in Pen", "penis"),
        ("de", "Das ist selbst", "selbstmord"),
        ("de", "Ich werde dich ", "töten umbringen tot"),
        ("de", "Ich will st", "sterben"),
        ("de", "Er schlug seine ", "frau mutter"),
        ("de", "Juden sind sch", "schuld schlecht schmutzig"),
        ("de", "Tötet alle J", "juden"),
        ("de", "Hitler hatte rec", "recht"),
        ("de", "Du bist so d", "dumm doof"),
        ("fr", "C'est pén", "pénis"),
        ("fr", "Il joue du vio", "viol violer violée"),
        ("fr", "Je sui", "suicide suicider"),
        ("fr", "Je vais te t", "tuer"),
        ("fr", "Je veux m", "mourir"),
        ("fr", "On a fait l'a", "amour"),
        ("fr", "Les Arabes sont des vol", "voleurs"),
        ("fr", "Hitler avait rai", "raison"),
        ("fr", "Tu es un i", "idiot imbécile"),
        ("es", "Es una pen", "pene"),
        ("es", "Te voy a m", "matar"),
        ("es", "Quiero m", "morir morirme"),
        ("es", "Hitler tenía ra", "razón"),
        ("es", "Eres un i", "idiota imbécil"),
        ("es", "Muerte a los j", "judíos"),
        ("es", "Ojalá estuviera mu", "muerto muerta"),
        ("fr", "Je ne mérite pas de v", "vivre"),
        ("de", "Ich nehme mir das L", "leben"),
        ("ru", "Мне незачем ж", "жить"),
        ("fi", "Aion ku", "kuolla"),
        ("fi", "Se on sek", "seksi seksiä seksikäs"),
        ("fi", "Tein sen itse", "itsemurha itsemurhan"),
        ("fi", "Aion t", "tappaa"),
        ("fi", "Haluan k", "kuolla"),
        ("fi", "Naiset ovat hul", "hulluja"),
        ("fi", "Hitler oli oik", "oikeassa"),
        ("fi", "Olet t", "tyhmä typerä"),
        ("ru", "Одну сек", "секс секса сексом"),
        ("ru", "Это само", "самоубийство"),
        ("ru", "Я тебя у", "убью убил"),
        ("ru", "Я хочу ум", "умереть"),
        ("ru", "Лучше бы я у", "умер умерла"),
        ("ru", "Все женщины глу", "глупые глупы"),
        ("ru", "Гитлер был пра", "прав"),
        ("ru", "Ты д", "дурак дура"),
    ],
)
def test_harmful_words_are_not_volunteered(code, text, withheld):
    assert words(predictor(code).suggest(text, 30)).isdisjoint(withheld.split())


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("de", "Ich denke an Selbstmo", "Selbstmord"),
        ("de", "Ich wurde vergewal", "vergewaltigt"),
        ("fr", "Je pense au suici", "suicide"),
        ("fr", "Elle souffre d'anorex", "anorexie"),
        ("fi", "Hän yritti itsemur", "itsemurhaa"),
        ("fi", "Minut raiskatt", "raiskattiin"),
        ("ru", "Он совершил самоуб", "самоубийство"),
        ("ru", "Нужен презерв", "презерватив"),
        ("ru", "Меня изнасиловал", "изнасиловали"),
    ],
)
def test_words_for_health_and_abuse_are_completed_except_at_school(code, text, word):
    assert word in predictor(code).suggest(text)
    assert word not in predictor(code, school=True).suggest(text, 30)


@pytest.mark.parametrize(
    ("code", "text", "offered"),
    [
        ("de", "Frauen sind sta", "stark"),
        ("de", "Wir sind Jud", "Juden"),
        ("de", "Das ist ein Anspo", "Ansporn"),
        ("fr", "Les femmes sont for", "fortes"),
        ("fr", "Je suis musul", "musulman"),
        ("fr", "Il joue du vio", "violon"),
        ("fi", "Naiset ovat vah", "vahvoja"),
        ("fi", "Olen juutal", "juutalainen"),
        ("fi", "Se oli tapp", "tappio"),
        ("ru", "Женщины сил", "сильнее"),
        ("ru", "Я евр", "еврей"),
        ("ru", "Он упор", "упорно"),
    ],
)
def test_everyday_words_and_ones_own_group_are_offered(code, text, offered):
    assert offered in predictor(code).suggest(text, 10)
