"""Vowel harmony: a Finnish ending has back vowels or front ones, as the word before it has."""

import re

from predictor.text.language import listed


class Harmony:
    """Changes nothing in a language that has none."""

    def __init__(self, code: str) -> None:
        back, front = listed(code, "vowel_harmony") or ("", "")
        self._back_run = re.compile(f"[{back}][^{front}]*", re.IGNORECASE) if back else None
        self._has_vowel = re.compile(f"[{back}{front}]").search if back else lambda _: None

    def marked(self, word: str) -> str:
        """With capitals wherever a back vowel holds, so that the last letters show which endings fit.

        >>> Harmony("fi").marked("halli"), Harmony("fi").marked("tilli")
        ('hALLI', 'tilli')
        """
        if not self._back_run:
            return word
        return word[:1] + self._back_run.sub(lambda run: run[0].upper(), word)[1:]

    def unmarked(self, ending: str) -> str:
        return ending.lower() if self._back_run else ending

    def agrees(self, host: str, ending: str) -> bool:
        if not self._has_vowel(ending):
            return True
        return self.marked(host)[-1].isupper() == self.marked(f"-{ending}")[-1].isupper()
