"""Writes rare hyphenated words in parts, so that a model learns what may follow any hyphen."""

from collections.abc import Callable

from lmbuild.arrays import Integers
from predictor.text.tokens import GAP, is_word

# In a small corpus, one use is enough.
_RAREST_WHOLE = 5e-7


def written_forms(
    tokens: list[str], counts: Integers, final: Integers, is_right: Callable[[str], bool]
) -> list[str]:
    """What is written for each token. `final` gives the token that each one becomes when it stands alone."""
    numbers = {token: number for number, token in enumerate(tokens)}
    fewest = _RAREST_WHOLE * counts.sum()

    def cleaned(part: str) -> str:
        return tokens[final[numbers[part]]] if part in numbers else part if is_right(part) else GAP

    return [
        " - ".join(map(cleaned, token.split("-")))
        if "-" in token and count < fewest and is_word(token)
        else token
        for token, count in zip(tokens, counts.tolist(), strict=True)
    ]
