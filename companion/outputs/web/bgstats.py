"""A link that opens a finished game in the BG Stats app. Only a phone follows it."""

import json
from datetime import UTC, datetime
from urllib.parse import quote

from companion.engine.names import name_key
from companion.engine.view import View
from companion.language.language import ENGLISH
from companion.scene.scene import Stamp

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def play_link(view: View, stamp: Stamp) -> str:
    ranks, first_seat = view.ranks(), next(iter(view.rounds[0].scores))
    play = {
        "sourceName": "Card Table Companion",
        "sourcePlayId": stamp.uuid,
        "playDate": datetime.fromtimestamp(stamp.ended, UTC).strftime(
            "%Y-%m-%d %H:%M:%S"
        ),
        # A Pi's clock can restart in the past.
        "durationMin": max(0, round((stamp.ended - stamp.started) / 60)),
        "game": {
            "name": ENGLISH.say(view.title),
            "sourceGameId": view.game,
            **({"bggId": view.bgg_id} if view.bgg_id else {}),
            "highestWins": view.highest_wins,
            "noPoints": False,
        },
        "players": [
            {
                "name": name,
                "sourcePlayerId": name_key(name),
                "score": score,
                "rank": ranks[name],
                "winner": name in view.winners,
                "startPlayer": name == first_seat,
            }
            for name, score in view.scores.items()
        ],
    }
    return ADDRESS + quote(
        json.dumps(play, separators=(",", ":"), ensure_ascii=False), safe=""
    )
