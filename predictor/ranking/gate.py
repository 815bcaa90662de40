"""The last word on whether a word may be offered, whatever its source."""

from predictor.knowledge import Knowledge
from predictor.personal.decisions import State
from predictor.personal.recall import Recall


def may_offer(word: str, knowledge: Knowledge, recall: Recall) -> bool:
    decision = recall.decision(word.lower())
    state = decision.state if decision else None
    if state == State.APPROVED:
        return True
    stem = recall.decision(word.lower().removesuffix("'s"))
    if state == State.BLOCKED or (stem and stem.state == State.BLOCKED) or knowledge.block_list.blocks(word):
        return False
    if state == State.LEARNT or knowledge.is_known(word):
        return True
    return state != State.WAITING and not knowledge.speller.looks_misspelt(word)
