"""`demo`: a whole game at a simulated table."""

import tempfile
import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from companion.cli.language import chosen_language
from companion.cli.options import GAMES_HELP, make_config, output_options
from companion.demo.hands import DemoHands, enrol_demo_decks
from companion.demo.pads import HandsOnPads
from companion.engine.levels import Level
from companion.formats.settings import Settings
from companion.games.registry import GAMES, demo_of, find_game
from companion.games.setup import make_setup
from companion.language.text import Text
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.runner import Runner, has_terminal
from hardware.readers.rc522 import Rc522
from hardware.simulated.rc522 import SimulatedRc522

PLAYERS = ("Ana", "Ben", "Cho", "Dev")
COMPUTERS = {"Robo": Level.STRONG, "Beep": Level.NORMAL, "Chip": Level.EASY}
NOTICE = Text(
    "Simulated players tap tags on a simulated RC522. "
    "Esc pauses them, and Ctrl+C leaves."
)
NOTICE_WITH_PADS = Text(
    "Simulated players lay their cards on simulated seat pads. "
    "Esc pauses them, and Ctrl+C leaves."
)


@click.command(epilog=GAMES_HELP)
@click.argument("game", default=next(iter(GAMES)))
@click.option(
    "--pace", type=click.FloatRange(0, 60), default=0.9, help="Seconds between taps."
)
@click.option("--seed", type=int, help="Play the same game each time.")
@click.option(
    "--tables", type=click.IntRange(1, 50), default=6, help="How many, in a club."
)
@click.option(
    "--pads", "on_pads", is_flag=True, help="Give each seat a pad, to lay cards on."
)
@click.option(
    "--computers",
    type=click.IntRange(0, len(COMPUTERS)),
    default=0,
    help="So many of the four seats are computers'.",
)
@output_options
def demo(
    game: str,
    pace: float,
    seed: int | None,
    tables: int,
    on_pads: bool,
    computers: int,
    headless: bool,
    **outputs: Any,
) -> None:
    """Watch simulated players play a GAME, or fill a whole `club`.

    Needs no hardware, and stores nothing.
    """
    if game == "club":
        from companion.cli.club_demo import show_demo_club  # slow to load

        show_demo_club(tables, pace, seed, outputs["web"], headless)
        return
    levels = dict(list(COMPUTERS.items())[:computers])
    people = PLAYERS[: len(PLAYERS) - computers]
    options = demo_of(find_game(game).name).options()
    setup = make_setup(game, (*people, *levels), options, levels, seed)
    chip = SimulatedRc522()
    seats = range(1, len(people) + 1) if on_pads else ()
    pads = {f"rc522:1.{seat}": SimulatedRc522() for seat in seats}
    hands = DemoHands(chip, seed, pace)
    if on_pads:
        hands = HandsOnPads(chip, list(pads.values()), seed, pace)
    readers = [Rc522(name, opener=each.open) for name, each in pads.items()]
    notice = NOTICE_WITH_PADS if on_pads else NOTICE
    settings = Settings(language=chosen_language().code)
    config = make_config(settings, (), headless or not has_terminal(), **outputs)
    config = replace(
        config,
        readers=[Rc522(opener=chip.open), *readers],
        pads=list(pads),
        notices=[] if config.headless else [notice],
    )
    with tempfile.TemporaryDirectory() as home, open_store(Path(home), "play") as store:
        enrol_demo_decks(store.tags)
        runner = Runner(store, config, [hands.show])
        # On the dashboard the recap stays up, and a rematch can be asked for.
        threading.Thread(
            target=hands.play,
            args=[runner.stop if config.headless else lambda: None],
            daemon=True,
        ).start()
        try:
            runner.run(Start(setup))
        finally:
            hands.stop()
