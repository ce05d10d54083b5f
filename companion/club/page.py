"""The board as a page, for a television and for phones. It can only be read."""

from aiohttp import web

from companion.club import poster
from companion.club.board import ClubBoard, board_json
from companion.formats.markup import render
from companion.language.language import Language
from companion.language.short_names import ever_shorter, labeller
from companion.language.text import Text
from companion.outputs.web.audience import Audience, event
from companion.outputs.web.passages import NAME_CELLS
from companion.outputs.web.site import Site, static_routes
from companion.outputs.web.wording import (
    LINK_STATES,
    SWITCH,
    language_for,
    languages_on_offer,
    worded,
)
from companion.scene.as_json import Json

MOST_VIEWERS = 200
#: Each sending holds the whole board, so a busy club sends no more often than this.
SENDS_EVERY = 0.5
#: Of each list. With more, the leaders would be out of sight for minutes.
ROWS_ON_A_TELEVISION = 32
_IN_THE_HTML = {
    "title": poster.TITLE,
    "switch": SWITCH,
    "no_script": Text("This page needs JavaScript."),
    "tables": Text("Tables"),
    "standings": Text("Standings"),
}
_FOR_THE_SCRIPT = {
    **LINK_STATES,
    "columns": poster.COLUMNS,
    "no_tables": poster.NO_TABLES,
    "no_results": poster.NO_RESULTS,
}


class ClubPage:
    """Serves the latest board that it was shown, in each viewer's language."""

    def __init__(self, address: str, language: Language) -> None:
        self._site = Site(address)
        self._language = language
        self._board = ClubBoard()
        self._will_send = False
        self._viewers = Audience[Language](MOST_VIEWERS)
        self._site.serve(
            [
                web.get("/", self._page),
                web.get("/page/events", self._drawings, allow_head=False),
                web.get("/api/club", self._json),
                *static_routes(),
                *static_routes(__package__),
            ]
        )

    @property
    def url(self) -> str:
        return self._site.url

    def show(self, board: ClubBoard) -> None:
        self._board = board
        if not self._will_send:
            self._will_send = True
            self._site.call_later(SENDS_EVERY, self._send)

    def close(self) -> None:
        self._site.close()

    def _send(self) -> None:
        self._will_send = False
        self._viewers.send(self._event)

    def _event(self, language: Language) -> bytes:
        return event(worded(_drawing(self._board, language), language))

    async def _page(self, request: web.Request) -> web.Response:
        language = language_for(request, self._language)
        html = render(
            "club.html",
            language,
            package=__package__,
            words=_IN_THE_HTML,
            languages=languages_on_offer(),
            given={"words": worded(_FOR_THE_SCRIPT, language)},
        )
        return web.Response(text=html, content_type="text/html")

    async def _drawings(self, request: web.Request) -> web.StreamResponse:
        language = language_for(request, self._language)
        return await self._viewers.admit(
            request, language, lambda: self._event(language)
        )

    async def _json(self, _request: web.Request) -> web.Response:
        return web.json_response(board_json(self._board))


def _drawing(board: ClubBoard, language: Language) -> Json:
    """Guests are told that there is trouble, but not the addresses and paths in it."""
    tiles = [poster.card_of(table) for table in board.tables]
    names = ever_shorter(tile.name for tile in tiles)
    return {
        "status": poster.attendance(board),
        "trouble": Text("The organiser should look at the club's own screen or log.")
        if board.troubles
        else None,
        "tables": [_tile(tile, names[tile.name], language) for tile in tiles],
        "sheets": [_sheet(sheet) for sheet in poster.sheets_of(board)],
    }


def _tile(tile: poster.TableTile, name: list[str], language: Language) -> Json:
    forms = ever_shorter(seat.name for seat in tile.seats)
    return {
        "name": name,
        "mood": tile.mood,
        "heading": tile.heading,
        "status": language.say(tile.status, labeller(NAME_CELLS, forms)),
        "seats": [seat._asdict() | {"name": forms[seat.name]} for seat in tile.seats],
    }


def _sheet(sheet: poster.Ranking) -> Json:
    forms = ever_shorter(row.name for row in sheet.rows)
    return {
        "title": sheet.title,
        "rows": [row._asdict() | {"name": forms[row.name]} for row in sheet.rows],
        "rest": sheet.beyond(poster.MOST_ROWS),
        "television": {
            "rows": ROWS_ON_A_TELEVISION,
            "rest": sheet.beyond(ROWS_ON_A_TELEVISION),
        },
    }
