"""What the whole table saw of a finished turn."""

from dataclasses import dataclass

from companion.games.inchiki.verdicts import PENALTIES, Verdict, is_wrong

ACCUSED = (Verdict.CAUGHT, Verdict.WRONGLY_ACCUSED)
TRUSTED = (Verdict.HONEST, Verdict.ANT_SLIPPED, Verdict.BLUFF_SLIPPED)


@dataclass(frozen=True, slots=True)
class PastTurn:
    """A pass, or a play that has been revealed."""

    player: str
    judge: str
    instruction: int
    #: How many cards the player held before it.
    held: int
    #: None, and no verdict, for a pass.
    cards: tuple[str, ...] = ()
    verdict: Verdict | None = None

    @property
    def wrong_cards(self) -> list[str]:
        return [card for card in self.cards if is_wrong(card, self.instruction)]

    @property
    def cards_went_back(self) -> bool:
        return self.verdict is not None and PENALTIES[self.verdict].cards_go_back
