"""A scene for every screen, with the fewest and the most players."""

import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

from companion.scene import ReaderState
from companion.storage.store import open_store
from tests.support.party import NAMES, Party, uid_of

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
        and any(news.kind == "take" for news in view.happened)
    )


def _crowded(view):
    lengths = [len(row) for row in view.board.rows]
    return (
        max(lengths) == 5
        and sum(lengths) > 10
        and view.board.trick_number > 2
        and not view.round_over
    )


def _nimmt(party, players):
    yield "nimmt-start", party.start("6nimmt", players, "12 37", rounds="3")
    yield (
        "nimmt-owner",
        party.start("6nimmt", players, order="any").play_until(
            lambda v: "Whose" in v.prompt.text
        ),
    )
    yield (
        "nimmt-choose",
        party.start("6nimmt", players).play_until(lambda view: view.board.choosing),
    )
    yield "nimmt-round-over", party.play_until(lambda view: view.round_over)
    yield "mend-seats", party.play("mend").choose("Someone")
    yield "nimmt-take", party.play("menu").play_until(_took)
    yield (
        "nimmt-full",
        party.play_until(lambda view: view.board.settled and _crowded(view)),
    )
    party.table.press("row1")
    yield "nimmt-refused", party
    yield "nimmt-rules", party.play("help")
    yield "menu", party.play("undo menu")
    yield "mend", party.choose("Mend")
    yield "mend-totals", party.choose("Close")
    yield "mend-taps", party.play("undo").choose("Mend a tap")
    yield "mend-tap", party.choose("Set-up")
    yield "mend-card", party.choose("Change")
    yield "mend-snag", party.type(str(party.desk.match.round.tricks[0][0].card))
    party.play("menu mend mend").choose(
        "Trick 2: the", "Give", party.desk.match.seated[0]
    )
    while "chosen here" in party.menu.title:
        party.play("confirm")
    yield "mend-preview", party
    yield "mend-done", party.choose("Yes")
    yield "sticker", party.play("confirm").tap("DEADBEEF").play("confirm")
    yield "ask-again", party.play("undo newgame")
    yield "nimmt-end", party.play("undo").finish()


def _inchiki(party, players):
    yield "inchiki-start", party.start("inchiki", players)
    yield "inchiki-down", party.play("i2 2 ant 2")
    yield "inchiki-caught", party.play("cheat")
    yield "inchiki-rules", party.play("help")
    yield (
        "sticker-secret",
        party.play("undo i1")
        .tap("DEADBEEF")
        .play("confirm")
        .choose("One of the number"),
    )
    yield "inchiki-accused", party.play("menu 1 cheat")
    yield "inchiki-out", party.play_until(lambda view: view.round_over)
    yield "inchiki-end", party.finish()


def _home(party, players):
    party.host.web_url = "http://192.168.1.20:8080/"
    yield "phones", party.play("phones")
    yield "home", party.play("undo menu").choose("Home")
    yield "history", party.choose("History")
    yield "history-players", party.choose("Players")
    yield "history-game", party.play("undo").choose("Game 3")
    yield "recap", party.choose("Recap")
    yield "step", party.choose("Step").play("pass pass pass")
    yield "readers", party.play("menu menu").choose("Home", "Readers")
    yield "decks", party.play("undo").choose("Decks")
    yield "check", party.choose("Check 6").tap(uid_of("55"))
    yield "enrol", party.play("undo").choose("Enrol 6").tap(uid_of("1"))
    yield "enrol-kinds", party.play("menu").choose("Enrol Inchiki")
    yield "enrol-end", party.play("pass " * 19)
    yield "new-game", party.play("newgame")
    yield "seats", party.choose("6 nimmt").type(", ".join(players))
    yield "options", party.choose("Options")


@cache
def screens(cast):
    nimmt_players, inchiki_players = CASTS[cast]
    with (
        tempfile.TemporaryDirectory() as home,
        open_store(Path(home), "play") as store,
        mock.patch("companion.history.when", return_value="2026-12-24 19:30"),
    ):
        party = Party(store)
        party.table.show()
        found = {"first-run": party.scene}
        party.with_decks().desk.readers["rc522"] = ReaderState("rc522", "ready")
        for part, players in (
            (_nimmt, nimmt_players),
            (_inchiki, inchiki_players),
            (_home, nimmt_players),
        ):
            for name, _ in part(party, players):
                found[name] = party.scene
    fault = "No RC522 answers on SPI. Check its wires: SDA to header pin 24, SCK 23, MOSI 19 and MISO 21."
    lost = (ReaderState("rc522", "lost", fault),)
    return found | {"reader-lost": replace(found["nimmt-take"], readers=lost)}
