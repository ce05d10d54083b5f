"""A scene for every screen, with the fewest and the most players."""

import tempfile
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from unittest import mock

from companion.engine.levels import Level
from companion.games.setup import make_setup
from companion.scene.device_faults import fault_words
from companion.scene.scene import ReaderState
from companion.state.commands import Start
from companion.storage.store import open_store
from hardware.faults import DeviceFault, FaultKind
from tests.support.driver import NAMES, TableDriver, uid_of

SIZES = [(80, 24), (100, 30), (240, 67)]
HARD_NAMES = [
    "Maximiliana Wolfeschlegelsteinhausen III",
    "Maximiliana Wolfeschlegelsteinhausen Jr.",
    "山田太郎",
    "さくら",
    "José María",
    "[b]",
    "[/]",
    "Mary Ann",
    "Zoë",
    "Bo",
]
CASTS = {
    "few": (NAMES[:2], NAMES[:3]),
    "four": (NAMES[:4], NAMES[:4]),
    "most": (HARD_NAMES, HARD_NAMES[:8]),
}


def _took(view):
    return (
        view.round == 2
        and view.board.trick_number > 3
        and any(news.kind == "row_taken" for news in view.happened)
    )


def _crowded(view):
    lengths = [len(row) for row in view.board.rows]
    return (
        max(lengths) == 5
        and sum(lengths) > 10
        and view.board.trick_number > 2
        and not view.round_over
    )


def _nimmt(table, players):
    yield "nimmt-start", table.start("6nimmt", players, "12 37", rounds="3")
    yield (
        "nimmt-owner",
        table.start("6nimmt", players, order="any").play_until(
            lambda v: v.prompt.choices and not v.board.choosing
        ),
    )
    yield (
        "nimmt-choose",
        table.start("6nimmt", players).play_until(lambda view: view.board.choosing),
    )
    yield "nimmt-round-over", table.play_until(lambda view: view.round_over)
    yield "mend-seats", table.play("menu").choose("Someone")
    yield "nimmt-take", table.play("menu").play_until(_took)
    yield (
        "nimmt-full",
        table.play_until(lambda view: view.board.settled and _crowded(view)),
    )
    table.press("row1")
    yield "nimmt-refused", table
    yield "nimmt-rules", table.play("help")
    yield "menu", table.play("undo menu")
    yield "mend", table.choose("Mend")
    yield "mend-totals", table.choose("Close")
    yield "mend-taps", table.play("undo").choose("Choose the wrong tap")
    yield "mend-tap", table.choose("Set-up")
    yield "mend-card", table.choose("Change")
    yield "mend-snag", table.type(str(table.timeline.match.round.tricks[0][0].card))
    table.play("menu mend mend").choose(
        "Trick 2: the", "Give", table.timeline.match.seated[0]
    )
    while "chosen here" in table.menu.title:
        table.play("confirm")
    yield "mend-preview", table
    yield "mend-done", table.choose("Yes")
    yield (
        "sticker",
        table.play("confirm" if table.menu else "").tap("DEADBEEF").play("confirm"),
    )
    yield "ask-again", table.play("undo newgame")
    table.play("undo").play_until(lambda view: view.round_over)
    if not table.scene.view.finished:  # quicker than playing it out
        table.play("totals=67" + "/5" * (len(players) - 1))
    yield "nimmt-end", table


def _inchiki(table, players):
    yield "inchiki-start", table.start("inchiki", players)
    yield "inchiki-down", table.play("i2 2 ant 2")
    yield "inchiki-caught", table.play("cheat")
    yield "inchiki-rules", table.play("help")
    yield (
        "sticker-secret",
        table.play("undo i1")
        .tap("DEADBEEF")
        .play("confirm")
        .choose("One of the number"),
    )
    yield "inchiki-accused", table.play("menu 1 cheat")
    yield "inchiki-out", table.play_until(lambda view: view.round_over)
    yield "inchiki-end", table.finish()


def _home(table, players):
    table.process.web_url = "http://192.168.1.20:8080/"
    yield "phones", table.play("phones")
    yield "home", table.play("undo menu").choose("Home")
    yield "history", table.choose("History")
    yield "history-players", table.choose("Players")
    yield "history-game", table.play("undo").choose("Game 3")
    yield "recap", table.choose("Recap")
    yield "step", table.choose("Step").play("pass pass pass")
    yield "readers", table.play("menu menu").choose("Home", "Readers")
    yield "decks", table.play("undo").choose("Decks")
    yield "check", table.choose("Check 6").tap(uid_of("55"))
    yield "enrol", table.play("undo").choose("Enrol 6").tap(uid_of("1"))
    yield "enrol-kinds", table.play("menu").choose("Enrol Inchiki")
    yield "enrol-end", table.play("pass " * 19)
    yield "new-game", table.play("newgame")
    yield "seats", table.choose("6 nimmt").type(", ".join(players))
    yield "options", table.choose("Options")
    yield "letters", table.play("newgame").choose("6 nimmt", "A new name")
    yield "letters-pointed", table.play("pass")
    yield "kana", table.choose("Change to").choose("Change to")


def _tap_tricks_missing_one_card(table, players):
    cards = map(str, range(5, 105))
    for trick in range(8):
        table.pause(30)
        for card in list(islice(cards, len(players)))[trick == 2 :]:
            if table.pause(1).tap(uid_of(card)).scene.question:
                return table
    return table


def _careful(table, players):
    table.start("6nimmt", players, "1 2 3 4", careful="yes")
    yield "careful-missed", _tap_tricks_missing_one_card(table, players)
    table.start("6nimmt", players, "10 30 50 70 2", careful="yes")
    yield "careful-twice", table.tap(uid_of("30"))
    table.start("6nimmt", players, careful="yes").play_until(_chooses)
    unplayed = [card for card in map(str, range(1, 105)) if card not in _seen(table)]
    yield "careful-waiting", table.tap(*map(uid_of, unplayed[:12]))
    totals = "/".join(map(str, range(len(players))))
    table.start("6nimmt", players, scoring="totals")
    yield "score-pad", table.play(f"totals={totals} " * 6)
    table.start("6nimmt", players, careful="yes", variant="professional")
    yield "professional", table.play_until(_crowded)
    table.start("6nimmt", players, careful="yes").play_until(_chooses)
    yield "careful-row", table.play(str(table.scene.view.board.rows[1][-1]))
    yield "careful-deal", table.play_until(lambda view: view.round_over)
    taken = table.scene.view.board.taken
    table.play("piles pass")
    for card in [*taken[players[0]][1:], *taken[players[1]][:2]]:
        table.play(str(card))
    yield "piles", table
    table.start("inchiki", [*players[:7], "Kim"], careful="yes")
    yield "careful-last", table.play("i1 1 1 1 1")
    yield "careful-hands", table.play("confirm")


def _computers(table, players):
    def start(game, players, words=""):
        computers = {players[1]: Level.EASY}
        table.session.carry_out(Start(make_setup(game, players, {}, computers, seed=1)))
        table.router.show()
        return table.play(words)

    yield "computer-deal", start("6nimmt", players, "11 12 13")
    yield "computer-place", table.play("14 15 16 17 18 19 21 10 40 60 80")
    start("inchiki", [*players[:7], "Kim"], "2 1 2 3 i1 pass")
    yield "computer-inchiki", table.play("i2")


def _seen(table):
    board = table.scene.view.board
    cards = chain(
        *board.rows, *board.taken.values(), (play.card for play in board.trick)
    )
    return set(map(str, cards))


def _chooses(view):
    return view.board.choosing


def _with_pads(scene):
    view = scene.view
    pads = tuple(
        ReaderState(f"pad {seat}", "lost" if seat == 2 else "ready", seat=seat)
        for seat in range(1, len(view.seated) + 1)
    )
    laid = replace(view, laid=view.seated[::2], laying=view.seated, happened=())
    return replace(scene, view=laid, readers=pads, fresh=False)


@cache
def screens(cast):
    nimmt_players, inchiki_players = CASTS[cast]
    with (
        tempfile.TemporaryDirectory() as home,
        open_store(Path(home), "play") as store,
        mock.patch("companion.formats.history.when", return_value="2026-12-24 19:30"),
    ):
        table = TableDriver(store)
        table.router.show()
        found = {"first-run": table.scene}
        table.with_decks().session.equipment.note_reader(ReaderState("rc522", "ready"))
        for part, players in (
            (_nimmt, nimmt_players),
            (_inchiki, inchiki_players),
            (_home, nimmt_players),
            (_careful, nimmt_players),
            (_computers, nimmt_players),
        ):
            for name, _ in part(table, players):
                found[name] = table.scene
    fault = fault_words(
        DeviceFault("", "", FaultKind.MISWIRED, "SDA 24, SCK 23, MOSI 19, MISO 21")
    )
    lost = (ReaderState("rc522", "lost", fault),)
    return found | {
        "reader-lost": replace(found["nimmt-take"], readers=lost),
        "pads": _with_pads(found["nimmt-full"]),
    }
