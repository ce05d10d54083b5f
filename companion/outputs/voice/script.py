"""What the voice has to say for each scene, before it is in any language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.computer_facts import MoveCardsFirst
from companion.engine.events import Event, Weight
from companion.engine.inputs import Control
from companion.engine.labels import caption
from companion.engine.mat_facts import AllHaveLaid, CardLifted, LayYourCards
from companion.engine.prompts import DealFirst
from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.language.text import Text, Words, brief
from companion.outputs.plain_on_fault import plain_on_fault
from companion.outputs.voice.menus import highlights, menu_changes, whole_menu
from companion.outputs.voice.readers import reader_news
from companion.outputs.voice.review import review_news
from companion.scene.scene import Answer, Outcome, Scene

_WEIGHTY = (Weight.MOMENT, Weight.ENDING)


@dataclass(frozen=True)
class ScriptLine:
    words: Words
    #: A take or a verdict is said to its end, although play has gone on.
    outlasts_play: bool = False


class Narrator:
    """Follows the scenes, and remembers what to say again."""

    def __init__(self, before: Scene | None = None) -> None:
        self._before = before
        self._last_in_game: list[ScriptLine] = []
        self._last_in_menu: list[ScriptLine] = []
        #: While it is the game's latest answer.
        self._refusal: Answer | None = None

    def lines_for(self, scene: Scene) -> list[ScriptLine]:
        before, self._before = self._before, scene
        return plain_on_fault(Text("The voice"), partial(self._lines, before), scene)

    def _lines(self, before: Scene | None, scene: Scene) -> list[ScriptLine]:
        if scene.fresh and scene.answer and scene.answer.request is Control.REPEAT:
            return _spoken(self._again(scene))
        if before and not scene.fresh:
            news, asked = _spoken(_unprompted(scene, before)), []
        else:
            news, asked = _spoken(_news(scene, before)), _asked(scene, before)
        self._remember(news, scene, before)
        if scene.fresh and scene.question and scene.answer and scene.answer.asks:
            return _spoken([*news, ScriptLine(scene.question.text, outlasts_play=True)])
        return _spoken([*news, *map(ScriptLine, asked)])

    def _remember(
        self, news: list[ScriptLine], scene: Scene, before: Scene | None
    ) -> None:
        if scene.menu:
            self._last_in_menu = news
            if self._refusal and self._refusal.outcome is Outcome.QUESTIONED:
                self._refusal = None
        elif scene.answer and scene.answer.is_refusal:
            self._refusal = scene.answer
        else:
            self._refusal = None
            if news or _is_another_game(scene, before):
                self._last_in_game = news

    def _again(self, scene: Scene) -> list[ScriptLine]:
        """The last news, and then in full what the table is waiting for."""
        if scene.menu:
            return [*self._last_in_menu, *map(ScriptLine, whole_menu(scene.menu))]
        if scene.question:
            return [ScriptLine(scene.question.text)]
        if scene.answer and scene.answer.text != "":
            return [ScriptLine(scene.answer.text)]
        if self._refusal:
            return [ScriptLine(self._refusal.text)]
        assert scene.view
        waiting = _prompt_in_full(scene.view, scene.pointed)
        news = [line.words for line in self._last_in_game if line.words not in waiting]
        return [ScriptLine(words) for words in (*news, *waiting)]


def _spoken(lines: list[ScriptLine]) -> list[ScriptLine]:
    return [line for line in lines if line.words != ""]


def _is_another_game(scene: Scene, before: Scene | None) -> bool:
    return not (before and before.stamp and scene.stamp) or (
        before.stamp.uuid != scene.stamp.uuid
    )


def _unprompted(scene: Scene, before: Scene) -> list[ScriptLine]:
    said = [*reader_news(scene, before), *review_news(scene, before)]
    if scene.answer and scene.answer is not before.answer:
        said.insert(0, scene.answer.text)
    return [ScriptLine(words) for words in said]


def _news(scene: Scene, before: Scene | None) -> list[ScriptLine]:
    said = [ScriptLine(scene.answer.text)] if scene.answer else []
    if scene.menu or not scene.view or not scene.was_played:
        return said
    if before and _turns_up(scene.view, before.view):
        said.append(ScriptLine(brief(AllHaveLaid()), outlasts_play=True))
    view = _with_only_new_events(scene.view, scene)
    lines = list(_events(view, scene.voice.is_full))
    if before and not scene.voice.is_full and (echo := _echo(view, before.view)):
        lines[0] = replace(lines[0], words=echo)
    return [*said, *lines, *_new_errands(scene.view, before)]


def _with_only_new_events(view: View, scene: Scene) -> View:
    """A computer's deal and its choice leave the news of the last trick on show."""
    if not view.computers:
        return view
    return replace(view, happened=tuple(e for e in view.happened if e in scene.events))


def _new_errands(view: View, before: Scene | None) -> list[ScriptLine]:
    """Each is said once and to its end, although the next computer moves soon."""
    told = _errands(before.view) if before and before.view else ()
    new = (errand for errand in _errands(view) if errand not in told)
    return [ScriptLine(brief(errand), outlasts_play=True) for errand in new]


def _errands(view: View) -> tuple[Event, ...]:
    ask = view.prompt.ask
    return ask.errands if isinstance(ask, MoveCardsFirst) else ()


def _echo(view: View, before: View | None) -> Words | None:
    """Whoever was just asked by name need only hear that the answer came through."""
    if not (before and before.prompt.question and view.happened):
        return None
    return presentation_of(view).acknowledge(view.happened[0], before.prompt.player)


def _turns_up(view: View, before: View | None) -> bool:
    """On pads the table is told when all have laid, unless a prompt just did that."""
    if not (before and before.laid) or view.laid:
        return False
    was_lifted = any(isinstance(event, CardLifted) for event in view.happened)
    return not was_lifted and not isinstance(before.prompt.ask, AllHaveLaid)


def _events(view: View, is_full: bool) -> Iterator[ScriptLine]:
    events = view.happened
    if len(events) > 1 and events[1].repeats(events[0]):
        events = events[1:]  # a card that is placed at once is announced once
    for event in events:
        words = _in_full(event) if is_full else _if_it_matters(view, event)
        yield ScriptLine(words, outlasts_play=event.weight in _WEIGHTY)


def _in_full(event: Event) -> Words:
    return event if event.weight is Weight.MOMENT else brief(event)


def _if_it_matters(view: View, event: Event) -> Words:
    own = presentation_of(view).announce(event)
    if own is not None:
        return own
    return "" if event.weight in (Weight.ECHO, Weight.DETAIL) else brief(event)


def _asked(scene: Scene, before: Scene | None) -> list[Words]:
    """What the table is to do next."""
    if scene.refusal is not None or (scene.answer and scene.answer.request):
        return []
    if scene.menu:
        is_in_the_same_language = before and before.language is scene.language
        heard = before.menu if before and is_in_the_same_language else None
        return menu_changes(scene.menu, heard)
    view = scene.view
    if not view:
        return []
    has_only_pointed = before and not before.menu and before.view == view
    if scene.pointed is not None and has_only_pointed:
        return []
    if view.finished:
        return [view.prompt.ask, *highlights(view.recap)]
    if scene.was_played and isinstance(view.prompt.ask, MoveCardsFirst):
        view = replace(view, prompt=replace(view.prompt, ask=view.prompt.ask.then))
    if scene.was_played and view.thinking:
        return []
    if scene.voice.is_full:
        return _every_prompt(view, scene.pointed)
    if isinstance(view.prompt.ask, DealFirst) and scene.was_played:
        deal = Text("Deal round {round}.", round=view.prompt.ask.round)
        return [deal, brief(view.dealing)] if view.dealing else [deal]
    if scene.was_played and not _needs_saying(view):
        return []
    return [brief(view.prompt.ask), *_at_the_arrow(view, scene.pointed)]


def _needs_saying(view: View) -> bool:
    """Whose turn it is, the players know. A question they cannot foresee."""
    prompt = view.prompt
    if view.dealing:
        return True
    if isinstance(prompt.ask, LayYourCards):
        return prompt.ask.tapping is not None and not prompt.ask.players
    is_a_question = prompt.question is not None or prompt.offers(Control.CONFIRM)
    return is_a_question or view.round_over or isinstance(prompt.ask, AllHaveLaid)


def _every_prompt(view: View, pointed: int | None) -> list[Words]:
    if pointed is not None or view.prompt.question or view.round_over:
        return _prompt_in_full(view, pointed)
    return [brief(view.prompt.ask)]


def _prompt_in_full(view: View, pointed: int | None) -> list[Words]:
    prompt = view.prompt
    if pointed is not None or not prompt.question:
        return [prompt.ask, *_at_the_arrow(view, pointed)]
    offers = [
        Text("{choice} {note}", choice=caption(each.action), note=each.note or "")
        for each in prompt.choices
    ]
    return [prompt.ask, *offers]


def _at_the_arrow(view: View, pointed: int | None) -> list[Words]:
    if pointed is None:
        return []
    return [Text("{player}?", player=caption(view.prompt.choices[pointed].action))]
