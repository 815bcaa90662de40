from hypothesis import given
from hypothesis import strategies as st

from predictor.editing.amendments import Capitals, Keystroke, Rule, amendment_for
from predictor.editing.edits import Caret
from predictor.text.language import Language


class Eager(Capitals):
    def starts_sentence(self, before):
        return True

    def written_form(self, word, before):
        return word.capitalize()


@given(st.text("aéßİ .,'’-*(@1\n🐢", min_size=1), st.booleans())
def test_an_amendment_changes_only_case_or_a_space_and_names_what_it_replaces(text, follows_chip):
    key = Keystroke(text[-1], Caret(text, run=len(text)), follows_chip)
    if found := amendment_for(key, list(Rule), Language.named("en"), Eager()):
        assert text[len(text) - found.back :].startswith(found.old)
        assert found.old == found.new.lower() or (found.old, found.new) in (("", " "), (" ", "."))
