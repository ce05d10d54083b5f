"""The sentences of Inchiki ha Nashi."""

from companion.engine.texts import each_with_number
from companion.games.inchiki import (
    careful_texts,  # noqa: F401 (registers its sentences)
    facts,
)
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.verdicts import ANT, PENALTIES, Verdict
from companion.language.text import (
    Name,
    Plural,
    Text,
    Words,
    all_of,
    brief,
    sentence,
    sentences,
    with_commas,
)

TITLE = Text("Inchiki ha Nashi")
HOW_TO_PLAY = (
    Text("Be first to empty your hand. Deal four number cards each."),
    Text(
        "TURN   Turn over an instruction card and tap it. Then pass and draw one, "
        "or tap cards of that number and lay them face down."
    ),
    Text("CHEAT  One of them may be wrong: another number, or an ant. Two are a foul."),
    Text("CALL   The next player taps Cheating or No cheating."),
    Text(
        "DRAW 2 if you are caught or foul (your cards go back), if you accuse an "
        "honest player, or if you let an ant through."
    ),
    Text(
        "OUT    Lay your last cards, and Confirm if asked. They must be honest. The "
        "others lose a point a card, and you win them all. The highest total wins."
    ),
    Text(
        "A wrong tap? Tap undo. To type: i3 (instruction), 3, ant, pass, cheat, honest."
    ),
)
_HEADLINES = {
    Verdict.HONEST: Text("Honest!"),
    Verdict.WRONGLY_ACCUSED: Text("Wrongly accused!"),
    Verdict.CAUGHT: Text("Caught!"),
    Verdict.ANT_SLIPPED: Text("An ant got in!"),
    Verdict.BLUFF_SLIPPED: Text("Bluffed!"),
    Verdict.FOUL: Text("Foul!"),
    Verdict.WIN: Text("Out!"),
    Verdict.FALSE_WIN: Text("No way out!"),
}


def number_card(face: str) -> Words:
    return Text("ant") if face == ANT else face


def board_lines(board: InchikiBoard) -> list[Words]:
    hands = Text("Hands: {hands}", hands=with_commas(each_with_number(board.hands)))
    if board.instruction is None:
        return [hands]
    turn = Text(
        "Instruction {number}, {down} face down",
        number=board.instruction,
        down=board.face_down,
    )
    return [hands, turn]


@sentence.register
def _event(event: facts.InchikiEvent) -> Words:
    match event:
        case facts.Instructed(instruction=number):
            return Text("The instruction is {number}.", number=number)
        case facts.NextPlayerNamed(player):
            return Text("{player} is next.", player=Name(player))
        case facts.LaidFaceDown(player, face_down):
            return Plural(
                "{player} has {count} card face down.",
                "{player} has {count} cards face down.",
                face_down,
                player=Name(player),
            )
        case facts.Passed(player, draw):
            return sentences(Text("{player} passes.", player=Name(player)), draw)
        case facts.Revealed():
            played = Text(
                "{player} played {cards}.",
                player=Name(event.player),
                cards=all_of(map(number_card, event.cards)),
            )
            return sentences(
                _HEADLINES[event.verdict], played, facts.AfterReveal(event)
            )
        case facts.CallReplaced(draw=facts.Draw(drawer)):
            return Text(
                "The call does not count. {player} puts back what they drew.",
                player=Name(drawer),
            )
        case facts.CallReplaced():
            return Text("The call does not count.")
        case facts.HandsEntered(hands):
            counts = all_of(each_with_number(hands))
            return Text("The hands were entered: {hands}.", hands=counts)
        case facts.HandsAccepted():
            return Text("The hands are agreed.")


@brief.register
def _event_in_brief(event: facts.InchikiEvent) -> Words:
    match event:
        case facts.Instructed() | facts.NextPlayerNamed() | facts.HandsAccepted():
            return ""
        case facts.LaidFaceDown(face_down=face_down):
            return Plural("{count} card down", "{count} cards down", face_down)
        case facts.Revealed():
            return sentences(_HEADLINES[event.verdict], facts.AfterReveal(event))
        case _:
            return event


@sentence.register
def _headline(headline: facts.Headline) -> Words:
    return _HEADLINES[headline.verdict]


@sentence.register
def _outcome(outcome: facts.AfterReveal) -> Words:
    reveal = outcome.reveal
    if reveal.verdict is Verdict.WIN:
        return Text("{player} wins the round.", player=Name(reveal.player))
    if PENALTIES[reveal.verdict].cards_go_back:
        return sentences(Text("The cards go back."), reveal.draw)
    return reveal.draw or Text("Nobody draws.")


@sentence.register
def _draw(draw: facts.Draw) -> Words:
    reshuffle = Text("When the pile is empty, shuffle the played cards into a new one.")
    return sentences(_who_draws(draw), reshuffle if draw.reshuffle else None)


def _who_draws(draw: facts.Draw) -> Words:
    player = Name(draw.player)
    if draw.ran_out:
        return Plural(
            "{player} draws {count}: no more are left.",
            "{player} draws {count}: no more are left.",
            draw.cards,
            player=player,
        )
    return Plural(
        "{player} draws {count}.", "{player} draws {count}.", draw.cards, player=player
    )


@sentence.register
def _prompt(prompt: facts.InchikiPrompt) -> Words:
    player = Name(prompt.player)
    match prompt:
        case facts.IsYourHandEmpty(next_player=next_player):
            return Text(
                "{player}, is your hand empty? Confirm if so. If not, {next} plays.",
                player=player,
                next=Name(next_player),
            )
        case facts.TurnInstruction(is_a_computer=True):
            return Text(
                "Turn over an instruction card for {player}, and tap it.", player=player
            )
        case facts.TurnInstruction():
            return Text(
                "{player}, turn over an instruction card and tap it.", player=player
            )
        case facts.PlayOrPass(instruction=number):
            return Text(
                "{player}, tap your {number}s and lay them face down, or pass.",
                player=player,
                number=number,
            )
        case facts.MakeTheCall(judge):
            return Text(
                "{judge}, is {player} cheating? Call when all cards are down.",
                judge=Name(judge),
                player=player,
            )
        case facts.WasThatTheLast(judge):
            return Text(
                "{player}, was that your last card? Confirm if so. "
                "If not, {judge} calls.",
                player=player,
                judge=Name(judge),
            )


@brief.register
def _prompt_in_brief(prompt: facts.InchikiPrompt) -> Words:
    match prompt:
        case facts.TurnInstruction(player, is_a_computer=True):
            return Text("For {player}: instruction", player=Name(player))
        case facts.TurnInstruction(player):
            return Text("{player}: instruction", player=Name(player))
        case facts.PlayOrPass(player, number):
            return Text("{player}: play {number}s", player=Name(player), number=number)
        case facts.MakeTheCall(judge):
            return Text("{judge}: your call", judge=Name(judge))
        case facts.WasThatTheLast(player=player) | facts.IsYourHandEmpty(player):
            return Text("{player}: last card?", player=Name(player))


@sentence.register
def _before_a_computers_call(
    fact: facts.SayWhenComplete | facts.LastOrComplete | facts.PlayComplete,
) -> Words:
    player = Name(fact.player)
    match fact:
        case facts.SayWhenComplete(judge):
            return Text(
                "{player}, Confirm when all your cards are down. Then {judge} calls.",
                player=player,
                judge=Name(judge),
            )
        case facts.LastOrComplete(judge):
            return Text(
                "{player}, was that your last card? Confirm if so. "
                "If not, Pass, and {judge} calls.",
                player=player,
                judge=Name(judge),
            )
        case facts.PlayComplete():
            return Text("All of {player}'s cards are down.", player=player)


@brief.register
def _before_a_computers_call_in_brief(
    prompt: facts.SayWhenComplete | facts.LastOrComplete,
) -> Words:
    if isinstance(prompt, facts.LastOrComplete):
        return Text("{player}: last card?", player=Name(prompt.player))
    return Text("{player}: all down? Confirm", player=Name(prompt.player))


@sentence.register
def _refusal(reason: facts.InchikiRefusal) -> Words:
    match reason:
        case facts.NotAnInchikiCard():
            return Text("That is not a card of Inchiki ha Nashi.")
        case facts.NothingToJudge():
            return Text("There is nothing to judge yet.")
        case facts.AlreadyInstructed():
            return Text("This turn already has its instruction card.")
        case facts.InstructionComesFirst():
            return Text("The instruction card comes first.")
        case facts.AlreadyDown():
            return Text("That card is already down, and counts once.")
        case facts.TooLateToPass():
            return Text("Cards are already down, so it is too late to pass.")
        case facts.HandsOverSecrets():
            return Text(
                "Cards are face down. Make the call or undo them, "
                "then correct the hands."
            )
        case facts.ImpossibleHands(cards):
            return Text(
                "Everyone holds a card, and there are only {cards}. Count them again.",
                cards=cards,
            )
        case facts.ImpossibleTotals():
            return Text(
                "The winner scores what the others lose, so the totals add up to 0. "
                "Write -3 for a loss."
            )
        case facts.TooFewCards(players, needed, cards):
            return Text(
                "{players} players need {needed} number cards, and the game has "
                "{cards}. Seat fewer players, or raise the option cards.",
                players=players,
                needed=needed,
                cards=cards,
            )
