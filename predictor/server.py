"""Answers requests in JSON lines, one reply for each line."""

import json
import re
from typing import Any, BinaryIO

from predictor.engine import MOST_SUGGESTIONS, Predictor
from predictor.errors import ForewordError

LONGEST_REQUEST = 64 << 20
LONGEST_CHECK = 2_000_000
_LONG_REQUEST = 2 << 20
# A few strings with little between them. Millions of small values would take 25 times their size.
_MOSTLY_TEXT = re.compile(rb'(?:[^"]{0,1000}+"(?:[^"\\]++|\\.)*+"){0,100}+[^"]{0,1000}+')


def serve(predictor: Predictor, requests: BinaryIO, replies: BinaryIO) -> None:
    while line := requests.readline(LONGEST_REQUEST):
        try:
            if len(line) == LONGEST_REQUEST:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(LONGEST_REQUEST)
                raise ForewordError("A request must be under 64 MB.")
            reply = _answer(predictor, _parse(line))
        except ForewordError as error:
            reply = {"error": str(error)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > _LONG_REQUEST and not _MOSTLY_TEXT.fullmatch(line):
        raise ForewordError("A request of over 2 MB must be JSON that is mostly text.")
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ForewordError("The line is not JSON in UTF-8.") from error
    if not isinstance(request, dict):
        raise ForewordError("A request must be a JSON object.")
    return request


def _answer(predictor: Predictor, request: dict[str, Any]) -> dict[str, Any]:
    if isinstance(request.get("learn"), str):
        predictor.learn(request["learn"])
        return {}
    if isinstance(request.get("check"), str):
        if len(request["check"]) > LONGEST_CHECK:
            raise ForewordError(
                f"A text to check must have at most {LONGEST_CHECK:,} characters. Send it in parts."
            )
        return {"marks": [mark._asdict() for mark in predictor.check(request["check"])]}
    text, after, n = request.get("text"), request.get("after", ""), request.get("n", 5)
    if not isinstance(text, str) or not isinstance(after, str):
        raise ForewordError(
            'A request needs the string "text", with or without "after", or the string "learn" or "check".'
        )
    if type(n) is not int or not 0 <= n <= MOST_SUGGESTIONS:
        raise ForewordError(f'"n" must be a whole number from 0 to {MOST_SUGGESTIONS}.')
    return {"suggestions": predictor.suggest(text, n, after)}
