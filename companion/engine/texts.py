"""The sentences for the engine's events, prompts and refusals."""

from collections.abc import Mapping

from companion.engine import events, prompts, refusals
from companion.engine.labels import caption
from companion.language.text import (
    Joint,
    Listed,
    Name,
    Plural,
    Text,
    Words,
    all_of,
    brief,
    excerpt,
    one_of,
    sentence,
    sentences,
    with_commas,
)


def each_with_number(numbers: Mapping[str, int]) -> list[Words]:
    return [
        Text("{player} {number}", player=Name(player), number=number)
        for player, number in numbers.items()
    ]


@sentence.register
def _aside(event: events.TotalsEntered | events.Joined | events.Left) -> Words:
    match event:
        case events.TotalsEntered(number):
            return Text("The totals of round {round} were entered.", round=number)
        case events.Joined(player, seat):
            return Text(
                "{player} joins in seat {seat}.", player=Name(player), seat=seat
            )
        case events.Left(player):
            return Text("{player} leaves.", player=Name(player))


@sentence.register
def _count_started(event: events.CountStarted) -> Words:
    return Text("Counting the piles of round {round}.", round=event.round)


@sentence.register
def _step_back(event: events.Undone | events.Redone | events.Repaired) -> Words:
    match event:
        case events.Undone():
            return Text("The last input was taken back.")
        case events.Redone():
            return Text("The last input counts again.")
        case events.Repaired():
            return Text("An earlier tap was mended.")


@sentence.register
def _fresh_start(
    event: events.TakenBack | events.RedealAsked | events.FinishAsked | events.Redealt,
) -> Words:
    match event:
        case events.TakenBack():
            return Text("The last taps were taken back.")
        case events.RedealAsked():
            return Text("A new deal was asked for.")
        case events.FinishAsked():
            return Text("An early end was asked for.")
        case events.Redealt(number):
            return Text("Round {round} starts afresh.", round=number)


@brief.register
def _is_in_the_prompt(_event: events.RedealAsked | events.FinishAsked) -> Words:
    return ""


@sentence.register
def _confirm_redeal(prompt: prompts.ConfirmRedeal) -> Words:
    return Text(
        "Deal round {round} again, then Confirm. To play on instead, Undo.",
        round=prompt.round,
    )


@brief.register
def _confirm_redeal_in_brief(_prompt: prompts.ConfirmRedeal) -> Words:
    return Text("Redeal? Confirm")


@sentence.register
def _confirm_finish(_prompt: prompts.ConfirmFinish) -> Words:
    return Text("End the game with these scores? Confirm, or just play on.")


@brief.register
def _confirm_finish_in_brief(_prompt: prompts.ConfirmFinish) -> Words:
    return Text("Finish? Confirm")


@sentence.register
def _enter_totals(prompt: prompts.EnterTotals) -> Words:
    return Text(
        "Play round {round}. Then Confirm, and enter the totals.", round=prompt.round
    )


@brief.register
def _enter_totals_in_brief(_prompt: prompts.EnterTotals) -> Words:
    return Text("Totals? Confirm")


@sentence.register
def _ending(event: events.RoundOver | events.GameOver) -> Words:
    if isinstance(event, events.GameOver):
        return Text("The game is over.")
    return Text("Round {round} is over.", round=event.round)


@brief.register
def _ending_with_scores(event: events.RoundOver | events.GameOver) -> Words:
    standings = with_commas(each_with_number(event.scores))
    if isinstance(event, events.GameOver):
        return sentences(Text("Game over."), standings)
    return sentences(event, standings)


@sentence.register
def _deal_first(prompt: prompts.DealFirst) -> Words:
    return sentences(Text("Deal round {round}.", round=prompt.round), prompt.then)


@brief.register
def _after_dealing(prompt: prompts.DealFirst) -> Words:
    return brief(prompt.then)


@sentence.register
def _winners(prompt: prompts.Winners) -> Words:
    names = all_of(map(Name, prompt.players))
    return Plural(
        "{players} wins!", "{players} win!", len(prompt.players), players=names
    )


@sentence.register
def _refusal(reason: refusals.Refusal) -> Words:
    match reason:
        case refusals.GameIsOver():
            return Text("The game is over. Confirm for a new one, or Undo to go back.")
        case refusals.NothingToUndo():
            return Text("There is nothing to undo. Play on.")
        case refusals.NothingToRedo():
            return Text("There is nothing to redo. Play on.")
        case refusals.NotTheirTurn(player):
            return Text("It is not {player}'s turn.", player=Name(player))
        case refusals.NobodyOfThatName(seated):
            return Text(
                "Nobody of that name is playing. Choose {players}.",
                players=one_of(map(Name, seated)),
            )
        case refusals.OneNumberEach(seated):
            return Text(
                "Give a whole number for each player, in seat order: {players}.",
                players=Listed(tuple(map(Name, seated)), Joint.SLASH),
            )
        case refusals.TotalsOverSecrets():
            return Text(
                "Cards are face down. Make the call or undo them, "
                "then enter the totals."
            )
        case refusals.NothingToConfirm():
            return Text("There is nothing to confirm.")
        case refusals.NothingToTakeBack():
            return Text("There is nothing to take back. Play on.")
        case refusals.NoRoundUnderWay():
            return Text("No round is under way, so just deal again.")
        case refusals.NoUseNow(control):
            return Text('"{card}" has no use now.', card=caption(control))
        case refusals.HeldBack():
            return Text("That card did not count.")
        case refusals.OnlyTotals():
            return Text("This game keeps only the totals.")
        case refusals.NoRoundJustEnded():
            return Text("No round has just ended. To change an earlier one, use Mend.")


@sentence.register
def _seating_refusal(reason: refusals.SeatingRefusal) -> Words:
    match reason:
        case refusals.AlreadyPlaying(player):
            return Text(
                "{player} is already playing. Choose another name.", player=Name(player)
            )
        case refusals.NoSuchSeat(last):
            return Text(
                "There is no such seat. Choose one from 1 to {last}.", last=last
            )
        case refusals.JoinInMidRound():
            return Text("Players join between rounds. Finish this one first.")
        case refusals.LeaveInMidTurn():
            return Text("Play this trick or turn to its end first, then leave.")
        case refusals.SeatsOutOfRange(title, seats):
            return Text(
                "{game} is for {fewest} to {most} players. Play on as you are.",
                game=title,
                fewest=seats[0],
                most=seats[-1],
            )


@sentence.register
def _name_refusal(reason: refusals.NameRefusal) -> Words:
    match reason:
        case refusals.NameTooLong(typed, longest):
            return Text(
                "The name {name} is too long. Use at most {longest} characters.",
                name=excerpt(typed),
                longest=longest,
            )
        case refusals.NameCannotBeShown(typed):
            return Text(
                "The name {name} holds a character that cannot be shown. "
                "Type it again.",
                name=excerpt(typed),
            )
        case refusals.NameEmpty():
            return Text(
                "A name is empty. Give every player a name, with commas between."
            )
        case refusals.NamesAlike(first, second):
            return Text(
                "{first} and {second} count as the same name. "
                "Give each player a different one.",
                first=Name(first),
                second=Name(second),
            )


@sentence.register
def _repair_refusal(reason: refusals.RepairRefusal) -> Words:
    match reason:
        case refusals.OnlyCardsCanBeGiven():
            return Text(
                "Only a played card can be given to another player. "
                "Choose one of those."
            )
        case refusals.TurnsCannotBeGiven():
            return Text(
                "Turns go round the table. "
                "If one was missed, insert its taps before this one."
            )
        case refusals.HasNotPlayedYet(player):
            return Text(
                "{player} has not played in this trick yet. "
                "Insert the missed cards instead.",
                player=Name(player),
            )
        case refusals.WouldReveal():
            return Text("That would turn up a card that is still face down.")
        case refusals.TotalsWouldMove(number):
            return Text(
                "Round {round} now ends by itself, "
                "so these totals would close the next one.",
                round=number,
            )
