"""What everybody may know of the computers' hands: places, and never cards."""

from dataclasses import replace

from companion.engine import computer_facts as facts
from companion.engine.computer_hands import ComputerHands, rules_of
from companion.engine.events import PlayersEvent
from companion.engine.match import Match
from companion.engine.prompts import DealFirst, Prompt
from companion.engine.view import View

_ERRANDS = (facts.PlacesEvent, facts.HandForgotten)


def with_computers(view: View, match: Match, hands: ComputerHands) -> View:
    if not match.computers:
        return view
    said = (event for event in hands.news if not isinstance(event, _ERRANDS))
    dealing, chosen = hands.dealing(match), hands.face_down(match)
    view = replace(
        view,
        happened=(*view.happened, *said),
        dealing=dealing,
        chosen=chosen,
        thinking=hands.due(match),
        has_secrets=view.has_secrets or dealing is not None,
    )
    if match.to_confirm or match.finished:
        return view
    prompt = _awaited(view, match, hands)
    if errands := _errands(hands, chosen):
        prompt = replace(prompt, ask=facts.MoveCardsFirst(errands, prompt.ask))
    return replace(view, prompt=prompt)


def _awaited(view: View, match: Match, hands: ComputerHands) -> Prompt:
    if view.dealing and view.round_over:
        return Prompt(DealFirst(match.round_number, view.dealing), view.dealing.player)
    if view.dealing:
        return Prompt(view.dealing, view.dealing.player)
    # Over a card that is laid face down, the people think at the same time.
    if view.thinking and not rules_of(match).lays_face_down(match.round):
        return Prompt(facts.Thinking(view.thinking), view.thinking)
    return view.prompt


def _errands(
    hands: ComputerHands, chosen: dict[str, tuple[int, ...]]
) -> tuple[PlayersEvent, ...]:
    """The news, and the places that are to lie forward until they are turned up."""
    news = [event for event in hands.news if isinstance(event, _ERRANDS)]
    forward = (facts.PlacesChosen(player, places) for player, places in chosen.items())
    return tuple(dict.fromkeys((*news, *forward)))
