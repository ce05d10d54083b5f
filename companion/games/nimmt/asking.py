"""The prompts of a round of 6 nimmt!"""

from collections.abc import Mapping, Sequence

from companion.engine.inputs import Card, Player, Row
from companion.engine.prompts import CONFIRM, Choice, Decision, Prompt
from companion.games.nimmt import facts
from companion.games.nimmt.board import HIGHEST_CARD, ROW_COUNT, TrickCard
from companion.language.text import Fact


def for_start_card(rows_open: int, highest_card: int) -> Prompt:
    must_sort_deck = not rows_open and highest_card < HIGHEST_CARD
    return Prompt(
        facts.TapStartCard(rows_open + 1, highest_card if must_sort_deck else None)
    )


def for_card(player: str | None, to_go: int) -> Prompt:
    if player:
        return Prompt(facts.TapYourCard(player), player)
    return Prompt(facts.TapInAnyOrder(to_go))


def for_row(
    play: TrickCard, prices: Mapping[int, int], pointed: int | None, both_ends: bool
) -> Prompt:
    choices = tuple(Choice(Row(row), facts.Price(prices[row])) for row in prices)
    player, question = play.player, Decision(Row, Card(str(play.card)))
    ask: Fact
    if pointed:
        ask = facts.ConfirmRow(player, play.card, pointed, prices[pointed])
        return Prompt(ask, player, (*choices, CONFIRM), question, Row(pointed))
    if len(prices) == ROW_COUNT:
        ask = facts.ChooseRowToTake(player, play.card, both_ends)
    else:
        ask = facts.ChooseBetweenRows(player, play.card, tuple(prices))
    return Prompt(ask, player, choices, question)


def for_owner(play: TrickCard, players: Sequence[str]) -> Prompt:
    return Prompt(
        facts.WhoseCard(play.card),
        choices=tuple(Choice(Player(name)) for name in players),
        question=Decision(Player, Card(str(play.card))),
    )
