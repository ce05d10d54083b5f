"""The review on the page. A drawing only says that there is one: `review.js` asks."""

from zlib import crc32

from aiohttp import web

from companion.engine import review_texts
from companion.engine.review import Review, ReviewedPlay
from companion.formats.review_pictures import accounts_svg, play_svg
from companion.language.language import Language
from companion.language.text import Text, sentences
from companion.scene.as_json import Json
from companion.scene.menu import Menu, Progress
from companion.scene.scene import Scene


def review_on_offer(scene: Scene) -> Json | None:
    review = scene.review
    if review is None:
        return None
    offer: Json = {"title": Text("Review: luck or skill?")}
    if isinstance(review, Progress):
        progress = {"value": review.done, "max": review.total}
        return offer | {"working": review_texts.WORKING, "progress": progress}
    overview = repr((review.accounts, review.gist, review.notes))
    return offer | {"version": f"{crc32(overview.encode()):x}"}


def picture_in(menu: Menu, scene: Scene) -> str | None:
    if menu.reviewed_play:
        return play_svg(menu.reviewed_play, scene.language)
    if menu.review and menu.review.accounts:
        return accounts_svg(menu.review, scene.language, scene.roster)
    return None


def review_part(request: web.Request, scene: Scene, language: Language) -> Json:
    """The overview, or one `step` of a `player`'s plays or of the turning points."""
    review = scene.review
    if not isinstance(review, Review):
        raise web.HTTPNotFound(text="No review is ready.")
    step, player = request.query.get("step"), request.query.get("player")
    if step is None:
        return _overview(review, scene, language)
    plays = review.turning_points if player is None else review.plays_of(player)
    numbered = {str(at): at for at in range(len(plays))}
    if step not in numbered:
        raise web.HTTPNotFound(text="The review has no such play.")
    return _play(plays, numbered[step], language)


def _overview(review: Review, scene: Scene, language: Language) -> Json:
    has_accounts = bool(review.accounts)
    return {
        "picture": has_accounts and accounts_svg(review, language, scene.roster),
        "legend": has_accounts and review_texts.LEGEND,
        "lines": [sentences(*review.gist), *review.notes],
        "turning_points": len(review.turning_points),
        "players": [
            {"name": name, "first_step": _start_of_last_round(review.plays_of(name))}
            for name in review.accounts
        ],
        "words": {
            "turning_points": review_texts.TURNING_POINTS,
            "next": Text("Next"),
            "previous": Text("Previous"),
        },
    }


def _start_of_last_round(plays: tuple[ReviewedPlay, ...]) -> int:
    return sum(play.round < plays[-1].round for play in plays)


def _play(plays: tuple[ReviewedPlay, ...], at: int, language: Language) -> Json:
    play = plays[at]
    return {
        "steps": len(plays),
        "count": Text("{done} of {total}", done=at + 1, total=len(plays)),
        "heading": play.heading,
        "verdict": play.verdict,
        "why": play.why,
        "picture": play_svg(play, language),
    }
