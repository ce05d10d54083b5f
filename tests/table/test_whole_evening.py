"""Tags on the simulated chip, through the driver and the journal to the screen."""

import asyncio
import re
from random import Random

import pytest

from companion.demo.hands import DemoHands, enrol_demo_decks
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.runner import Runner
from hardware.readers.rc522 import Rc522
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.driver import NAMES, uid_of, worded
from tests.support.running_app import RunningApp
from tests.support.script import next_word
from tests.support.tapper import Tapper


@pytest.mark.parametrize("game", ["6nimmt", "inchiki"])
def test_a_whole_game_ends_with_the_winner_on_the_dashboard(store, game):
    chip = SimulatedRc522()
    hands = DemoHands(chip, seed=3, pace=0)
    enrol_demo_decks(store.tags)
    runner = Runner(store, RunConfig([Rc522(opener=chip.open)]), [hands.show])

    async def watch():
        async with RunningApp(runner.dashboard, (80, 24)) as screen:
            try:
                await asyncio.wait_for(asyncio.to_thread(hands.play, hands.stop), 90)
            finally:
                hands.stop()
            await screen.press("f12")  # any key skips the last staged moment
            ending = store.journal.load().timeline.match.prompt().ask
            await screen.wait_for(ENGLISH.say(ending))

    with runner.opened(Start(make_setup(game, NAMES[:3], {"rounds": "2"}))):
        asyncio.run(watch())
    stored = store.journal.load()
    assert stored.timeline.match.finished
    assert all(step.move.origin.uid for step in stored.timeline.history.steps)


def test_from_an_empty_directory_to_a_rematch_with_tags_alone(home):
    table, luck = Tapper(home), Random(2)
    with table.switched_on():
        table.enrol_the_control_cards()
        table.choose("Done", "Enrol 6 nimmt!")
        for card in range(1, 105):
            scene = table.tap(uid_of(str(card)))
        while found := re.search(r"\d+", worded(scene.menu).big):
            scene = table.tap(uid_of(found[0]))
        assert worded(scene.menu).big == "All enrolled!"
        table.choose("Done", "New game")
        table.choose(
            "6 nimmt!", "Seat a guest", "Seat a guest", "Options", "Rounds", "1", "Done"
        )
        scene = table.tap(uid_of("row1"))
        for _ in range(9):
            scene = table.tap(uid_of(next_word(scene.view, luck)))
        lying = uid_of(next_word(scene.view, luck))
        before = table.tap(lying, leave=True).view
    with table.switched_on():
        table.chip.lift(lying)
        scene = table.scenes[-1]
        assert scene.view == before
        while not scene.view.finished:
            scene = table.tap(uid_of(next_word(scene.view, luck)))
        table.tap(uid_of("menu"))
        table.choose("Rematch")
        rematch = table.scenes[-1].view
    assert (rematch.seated, rematch.options, rematch.finished) == (
        before.seated,
        before.options,
        False,
    )
    with open_store(home) as store:
        assert [summary.finished for summary in store.journal.summaries()] == [
            False,
            True,
        ]
