"""How people answer what the table asks. Playing on means no."""

import re

from benchmarks.people.nimmt.cloth import numbers_in
from benchmarks.people.nimmt.plan import CARDS
from benchmarks.people.nimmt.repairs import OFFER, Repairs


def answer(repairs: Repairs, text: str) -> None:
    party, memory = repairs.party, repairs.memory
    if not text or text == repairs.answered:
        return
    repairs.answered = text
    if asked := re.search(r"missing or wrong in trick (\d+): (.*)\?", text):
        _about_a_trick(repairs, int(asked[1]), numbers_in(asked[2]))
    elif asked := re.search(r"Did the (\d+) only brush the reader(.*)\?", text):
        then = memory.tricks.get(sum(numbers_in(asked[2])), {}).values()
        card = int(asked[1])
        _say(repairs, yes=memory.owner_of(card) is not None and card not in then)
    elif asked := re.search(r"Was the (\d+) played in round (\d+)\?", text):
        is_this_round = int(asked[2]) == memory.round
        _say(repairs, yes=is_this_round and memory.owner_of(int(asked[1])) is not None)
    elif asked := re.search(r"(?:Is|Are) (.*) start cards?\?", text):
        cards = numbers_in(asked[1])
        _say(repairs, yes=cards == memory.start[: len(cards)])
    elif asked := re.search(r"Did the rows start with (.*)\?", text):
        _say(repairs, yes=numbers_in(asked[1]) == memory.start)
    # The rest are the sentences of release af92ad1.
    elif asked := re.search(r"Is the (\d+) (\w+)'s, in this trick\?", text):
        _say_whose(repairs, int(asked[1]), asked[2])
    elif "If it only brushed the reader then, Confirm" in text:
        _say(repairs, yes=True)
    elif "If it only brushed the reader before, choose Mend" in text:
        party.tap("mend")
        party.choose(OFFER)
        repairs.accept()


def _say(repairs: Repairs, yes: bool) -> None:
    if yes != repairs.party.errs():
        repairs.party.tap("confirm")
        repairs.accept()


def _about_a_trick(repairs: Repairs, number: int, listed: list[int]) -> None:
    party, memory = repairs.party, repairs.memory
    real = memory.tricks.get(number, {}).values()
    counted = set(listed).union(*memory.shown_rows(party.screen))
    in_rows = [card for row in memory.cloth.rows for card in row]
    earlier = [
        card
        for trick, plays in memory.tricks.items()
        for card in plays.values()
        if trick < number and card in in_rows
    ]
    missed = [card for card in (*earlier, *real) if card not in counted]
    strays = [card for card in listed if real and not memory.owner_of(card)]
    if bool(missed or strays) == party.errs():
        return
    party.tap("confirm")
    if strays:
        party.choose(f"The {strays[0]} was not played")
    elif missed:
        party.tap(CARDS[missed[0]])
    repairs.accept()


def _say_whose(repairs: Repairs, card: int, suggested: str) -> None:
    party, memory = repairs.party, repairs.memory
    number, _ = memory.shown_trick(party.screen)
    owner = memory.owner_of(card)
    is_of_this_trick = card in memory.tricks.get(number, {}).values()
    is_right = is_of_this_trick and owner == suggested
    if is_right != party.errs():
        party.tap("confirm")
    elif is_of_this_trick and not is_right:
        party.tap(f"@{owner}")
