"""In a language with no Latin letters, a Latin word has missed the catalogue."""

import re
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from unittest import mock

import pytest

from companion.engine.inputs import Control
from companion.formats.card_sheet import write_card_sheet
from companion.formats.recap_page import write_recap_page
from companion.language.catalogues import available_languages, own_name
from companion.outputs.plain import recap_text, view_text
from companion.outputs.voice.readings import reading
from companion.outputs.web import server
from companion.outputs.web.server import WebServer
from companion.scene.scene import Answer, Outcome
from companion.scene.voice import REQUESTS
from tests.support.browser import chromium, device, needs_browser
from tests.support.driver import NAMES
from tests.support.frames import screen_text, telling_shots
from tests.support.made_up import LOCALE, made_up_language
from tests.support.screens import screens
from tests.support.speech import speech_for
from tests.support.voices import in_full

#: Names, keys, addresses and devices are the same in any language.
NOT_ENGLISH = re.compile(
    "|".join([*NAMES, "Kim", "Player 3", *map(own_name, available_languages())])
    + r"|\b(Esc|Enter|PgDn|SDA|SCK|MOSI|MISO)\b|http://\S+|rc522|pcsc|pn532|/dev/\S+"
)
ALL_WORDS = """() => [
    document.title,
    document.body.innerText,
    ...[...document.querySelectorAll("*")].flatMap((element) =>
        ["aria-label", "alt", "title", "placeholder"].map((name) =>
            element.getAttribute(name))),
].join(" ")"""


@pytest.fixture(scope="module")
def scenes():
    language = made_up_language()
    return {
        name: replace(scene, language=language)
        for name, scene in screens("few").items()
    }


def english_in(texts):
    found = {}
    for place, text in texts:
        assert re.search("[а-я]", text, re.IGNORECASE), f"{place} says nothing"
        for word in re.findall(r"[A-Za-z]{2,}", NOT_ENGLISH.sub("", text)):
            found.setdefault(word, place)
    return found


def test_the_dashboard(scenes):
    texts = (
        (name, screen_text(scene, size, shot=shot, has_keyboard=True))
        for (name, scene), size in zip(scenes.items(), cycle([(80, 24), (100, 30)]))
        for shot in telling_shots(scene)
    )
    assert english_in(texts) == {}


def test_plain_text(scenes):
    language = made_up_language()
    views = {name: scene.view for name, scene in scenes.items() if scene.view}
    texts = [(name, view_text(view, language)) for name, view in views.items()]
    for name in ("nimmt-end", "inchiki-end"):
        texts.append((name, recap_text(views[name], views[name].recap, language)))
    assert english_in(texts) == {}


@pytest.mark.parametrize("mode", [replace, in_full], ids=["brief", "full"])
def test_the_voice(scenes, mode):
    # The keys of that keypad are spelt in Latin letters for this language's engine.
    scenes = {name: scene for name, scene in scenes.items() if name != "kana"}
    texts = [(name, speech_for(mode(scene), None)) for name, scene in scenes.items()]
    for name, scene in scenes.items():
        for request in REQUESTS if scene.view else [Control.REPEAT]:
            text = reading(request, scene.view)
            answer = Answer(Outcome.DONE, text, request=request)
            asked = replace(mode(scene), answer=answer, fresh=True)
            texts.append((f"{name}, {request.value}", speech_for(asked, None)))
    assert english_in((place, text) for place, text in texts if text) == {}


@needs_browser
def test_the_page_and_the_printouts(scenes, monkeypatch):
    monkeypatch.setattr(server, "SCREEN_GOES_FIRST", 0)
    language, ended, texts = made_up_language(), scenes["inchiki-end"].view, []
    printouts = {
        "cards": write_card_sheet(["Ana"], language=language),
        "recap": write_recap_page(ended, ended.recap, language),
    }
    with (
        closing(WebServer("127.0.0.1:0", remote=mock.Mock())) as web,
        chromium() as browser,
        device(browser, locale=LOCALE, reduced_motion="reduce") as watcher,
        device(browser, locale=LOCALE, reduced_motion="reduce") as remote,
    ):
        web.show(scenes["first-run"])
        watcher.goto(web.url)
        remote.goto(f"{web.url}#{'A' * 26}")
        for name, scene in scenes.items():
            web.show(replace(scene, id=name))
            remote.locator(f"body[data-id='{name}']").wait_for()
            texts += [(name, page.evaluate(ALL_WORDS)) for page in (watcher, remote)]
        printer = browser.new_page()
        for name, html in printouts.items():
            printer.set_content(html)
            texts.append((name, printer.evaluate(ALL_WORDS)))
    assert english_in(texts) == {}
