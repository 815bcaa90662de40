"""Whether a place in a text lies in a fenced block of code."""

from editor.assist.text.target import TextTarget
from predictor.proofreading.paragraphs import ParagraphState

_REACH = 300_000


def state_at(target: TextTarget, position: int) -> ParagraphState:
    """What the paragraph at a position owes to those before it."""
    earlier = target.text_between(max(0, position - _REACH), position).rpartition("\n")[0]
    earlier, _, previous = earlier.rpartition("\n")
    state = ParagraphState()
    if "```" in earlier or "~~~" in earlier:
        for line in earlier.split("\n"):
            if "```" in line or "~~~" in line:
                state = state.after(line)
    return state.after(previous)
