import io
import json

import pytest

from predictor import Predictor
from predictor.server import serve
from tests.fuzzing.mutating import encoded, mutated_tree

REQUESTS = [
    {"text": "We met Zorblax. I saw Zor", "n": 5, "after": "blax today"},
    {"text": "Thank you very "},
    {"learn": "We met Zorblax today.\nMy pin is four two."},
]


def replies(predictor, data):
    output = io.BytesIO()
    serve(predictor, io.BytesIO(data), output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_every_request_gets_one_reply_and_the_server_goes_on(fuzz):
    predictor = Predictor()

    def attempt(chance):
        request = json.dumps(
            mutated_tree(chance, chance.choice(REQUESTS)), ensure_ascii=chance.random() < 0.7
        )
        line = encoded(chance, request).replace(b"\n", b" ")
        first, second = replies(predictor, line + b'\n{"text": "See you tomorr", "n": 1}\n')
        assert set(first) <= {"error"} or all(word.encode() for word in first["suggestions"])
        assert len(second["suggestions"]) == 1
        assert not predictor.notice

    fuzz(attempt, seeds=300)


@pytest.mark.parametrize("item", ["{}", "[]", '"ab"'])
def test_a_huge_request_that_is_not_mostly_text_is_refused_unread(item):
    line = f'{{"text": "a", "more": [{",".join([item] * 1_000_000)}]}}\n'
    assert "mostly text" in replies(Predictor(), line.encode())[0]["error"]


def test_a_huge_text_is_answered():
    line = json.dumps({"text": 'He said "[{\\". ' * 300_000 + "See you tomorr", "n": 1})
    assert replies(Predictor(), line.encode()) == [{"suggestions": ["tomorrow"]}]
