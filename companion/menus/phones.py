"""Where phones find the table."""

from companion.language.text import Text
from companion.menus.dialogs import Notice
from companion.menus.page import Page
from companion.menus.situation import Situation
from companion.scene.menu import Menu

EVERYWHERE = "0.0.0.0:8080"


def phones(table: Situation) -> Page:
    title = Text("Watch on a phone")
    if url := table.web_url:
        how = Text("On the same network, scan this or open")
        return Notice(Menu(title, lines=(how, url), qr=url))
    advice = Text(
        'Start with --web {address}, or set web = "{address}" in settings.toml.',
        address=EVERYWHERE,
    )
    return Notice(Menu(title, lines=(Text("The page for phones is off."), advice)))
