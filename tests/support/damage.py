"""Damages stored files as an SD card does, and judges what comes of it."""

import multiprocessing
import os
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any
from unittest import mock

from companion.club.results import organiser
from companion.club.results.ledger import Ledger
from companion.demo.hands import enrol_demo_decks
from companion.games.decks import Tag
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.storage import opening
from companion.storage.club_records import GAME, ClubRecords
from companion.storage.formats.rows import InputRow
from companion.storage.rescue import report
from companion.storage.store import Purpose, SetAside, Store, open_store
from tests.support.club import report as report_of
from tests.support.records import move
from tests.support.script import script

PAGE = 4096
PLAYERS = ["Ana", "Zoë", "太郎", "Dev"]


@dataclass(frozen=True)
class Held:
    """All that a data directory gives to its users."""

    inputs: dict[int, list[tuple[str, str | None]]]
    views: dict[int, object]
    summaries: list[dict[str, Any]]
    tags: list[Tag]
    note: object
    latest: int | None
    club: dict[str, Any]


def held_by(store: Store) -> Held:
    summaries = store.journal.summaries(marked=True)
    views: dict[int, object] = {
        each.id: store.journal.load(each.id).timeline.match.view() for each in summaries
    }
    inputs: dict[int, list[tuple[str, str | None]]] = {game: [] for game in views}
    for row in store.database.select(InputRow):
        inputs.setdefault(row.game, []).append((row.word, row.uid))
    return Held(
        inputs,
        views,
        [each.as_json() for each in summaries],
        store.tags.everything(),
        store.notes.get("last seen"),
        store.journal.latest_id(),
        ClubRecords(store.database).everything(),
    )


def held_in(home: Path, purpose: Purpose = "read") -> Held:
    with open_store(home, purpose, tell=lambda _words: None) as store:
        return held_by(store)


def play_evening(store: Store, evening: int) -> None:
    """A whole game, a new sticker, a note, half of another game, and a club's night."""
    if not evening:
        enrol_demo_decks(store.tags)
    uid = f"04AB00{evening:02X}"
    store.tags.assign(uid, [Tag("6nimmt", uid, "44", replacement=True)])
    store.notes.set("last seen", PLAYERS[: 2 + evening])
    for name, share in (("6nimmt", 1.0), ("inchiki", 0.5)):
        setup = make_setup(name, PLAYERS, {"rounds": "2"})
        words, _ = script(setup, seed=evening, undos=0.05)
        game = store.journal.start(setup)
        for word in words[: round(len(words) * share)]:
            game = store.journal.append(game, move(word))
    keep_a_club(Ledger(store), evening)


def keep_a_club(ledger: Ledger, evening: int, games: int = 10) -> None:
    ledger.begin_night()
    for game in range(games):
        reported = report_of(f"{evening}-{game}", Ana=game, Ben=70 + evening)
        ledger.take([("Window", reported)])
        totals = [f"Anna={game}", f"太郎={40 + evening}"]
        entered = organiser.enter(ledger, organiser.paper_result("6nimmt", totals))
    organiser.merge(ledger, "Anna", "Ana")
    organiser.strike(ledger, [entered.number], None, struck=True)


def play_until_killed(home: Path, play: Callable[[Store], object]) -> None:
    def die_playing() -> None:
        with open_store(home, "play") as store:
            play(store)
            os.kill(os.getpid(), signal.SIGKILL)

    assert exit_of(die_playing) == -signal.SIGKILL


def exit_of(work: Callable[[], object]) -> int | None:
    """Run in a process of its own."""
    process = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    process.start()
    process.join(60)
    return process.exitcode


def store_evenings(home: Path, killed: bool, evenings: int = 2) -> None:
    for evening in range(evenings):
        if killed and evening == evenings - 1:
            play_until_killed(home, lambda store: play_evening(store, evenings - 1))
        else:
            with open_store(home, "play") as store:
                play_evening(store, evening)


def flip_a_bit(data: bytearray, luck: Random) -> None:
    """Much of a file is empty, so headers and bytes in use are favoured."""
    places = [luck.randrange(len(data)) for _ in range(20)]
    in_use = next((place for place in places if data[place]), places[0])
    page_header = min(places[0] // PAGE * PAGE + luck.randrange(24), len(data) - 1)
    file_header = luck.randrange(min(100, len(data)))
    [place] = luck.choices([in_use, places[0], page_header, file_header], [6, 1, 2, 1])
    data[place] ^= 1 << luck.randrange(8)


def cut(data: bytearray, luck: Random) -> None:
    anywhere = luck.randrange(len(data))
    near_the_end = max(0, len(data) - luck.randrange(1, 3 * PAGE))
    del data[luck.choice([anywhere, anywhere // PAGE * PAGE, near_the_end, 0]) :]


def zero_a_page(data: bytearray, luck: Random) -> None:
    start = luck.randrange(len(data)) // PAGE * PAGE
    data[start : start + PAGE] = bytes(len(data[start : start + PAGE]))


def damage_one_file(home: Path, luck: Random) -> str:
    files = sorted(path for path in home.rglob("*") if path.is_file())
    files = [path for path in files if path.stat().st_size]
    main = ("companion.db", "companion.db-wal")
    [path] = luck.choices(files, [12 if path.name in main else 1 for path in files])
    harm = luck.choice([flip_a_bit, flip_a_bit, cut, zero_a_page])
    harm(data := bytearray(path.read_bytes()), luck)
    path.write_bytes(data)
    return f"{harm.__name__} in {path.name}"


def judge(home: Path, truth: Held, purpose: Purpose) -> str:
    """`harmless`, `mended` or `reported`, or else a way of going wrong."""
    try:
        found = held_in(home, purpose)
    except SetAside:
        found = held_in(home, purpose)
    told = [ENGLISH.say(words) for words in report.untold(home)]
    if found == truth:
        return "mended" if told else "harmless"
    if not told or "Nothing is missing" in told[0]:
        return "silent"
    if found.club != truth.club and "club's results or changes" not in told[0]:
        return "silent about the club"
    invented = any(
        truth.inputs.get(game, [None])[: len(inputs)] != inputs
        for game, inputs in found.inputs.items()
    )
    invented |= bool(set(found.tags) - set(truth.tags))
    invented |= any(
        record["reports"] != truth.club.get(key, {}).get("reports")
        for key, record in found.club.items()
        if key.startswith(GAME)
    )
    return "invented" if invented else "reported"


def damage_many_times(
    times: int, killed: bool, copies: bool, seed: int = 0, evenings: int = 2
) -> Counter[str]:
    """How often each verdict of `judge` came. Each time starts from sound files."""
    verdicts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        sound, home = Path(folder, "sound"), Path(folder, "home")
        store_evenings(sound, killed, evenings)
        if not copies:
            shutil.rmtree(sound / "copies", ignore_errors=True)
        truth = held_in(shutil.copytree(sound, home))
        for number in range(seed, seed + times):
            luck = Random(number)
            shutil.rmtree(home)
            harm = damage_one_file(shutil.copytree(sound, home), luck)
            purpose: Purpose = "play" if luck.random() < 0.5 else "read"
            # A large file is not checked whole at the start.
            checked_up_to = luck.choice([0, opening.CHECKED_UP_TO])
            with mock.patch.object(opening, "CHECKED_UP_TO", checked_up_to):
                try:
                    verdict = judge(home, truth, purpose)
                except Exception as error:
                    verdict = f"failed with {error!r}"
            if verdict not in ("harmless", "mended", "reported"):
                verdict += f": {harm}, seed {number}"
            verdicts[verdict] += 1
    return verdicts
