"""A review is said when it is ready, which is after the input that asked for it."""

from companion.engine.review import Review
from companion.language.text import Words
from companion.outputs.voice.menus import menu_changes
from companion.scene.scene import Scene


def review_news(scene: Scene, before: Scene) -> list[Words]:
    if scene.menu:
        was_awaited = before.menu and before.menu.progress
        return (
            menu_changes(scene.menu, None) if scene.menu.review and was_awaited else []
        )
    review, is_over = scene.review, scene.view and scene.view.finished
    if is_over and isinstance(review, Review) and review is not before.review:
        return list(review.gist)
    return []
