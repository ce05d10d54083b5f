"""Lays out what can be touched: lists, keypads and the keys of the footer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from companion.engine.inputs import Action, Control, Player, Row
from companion.engine.labels import caption
from companion.language.text import Words
from companion.outputs.dashboard.parts import KeyCap, KeyCaps, Pick, Room, Stress
from companion.painting.lettering import lettered
from companion.painting.wrapping import balanced, wrap
from companion.scene.menu import MORE, Keypad, Menu

#: Of a column, what is not label: the gap after the key, and its padding.
KEY_MARGIN = 3
WIDEST_LIST, WIDEST_PAD_KEY, NARROWEST_KEY = 120, 14, 9
_INDENT = "    "


@dataclass(frozen=True)
class Shortcut:
    """An input, with its name and the key of the keyboard that gives it."""

    action: Action
    label: Words
    key: str = ""
    stress: Stress = Stress.PLAIN


@dataclass(frozen=True)
class Numbered:
    """What one row card chooses in a menu."""

    number: int
    label: str
    does: Action | Pick
    has_arrow: bool = False


def footer_keys(room: Room, shortcuts: Sequence[Shortcut]) -> KeyCaps:
    keys = [_footer_key(room, shortcut) for shortcut in shortcuts]
    widths = [max(map(cell_len, key.lines)) + KEY_MARGIN for key in keys]
    if not room.is_for_touch:
        return KeyCaps(tuple(keys), tuple(widths), 1)
    widths = [max(width, NARROWEST_KEY) for width in widths]
    return KeyCaps(tuple(keys), tuple(widths), room.key_height)


def _footer_key(room: Room, shortcut: Shortcut) -> KeyCap:
    label, key = room.look.text(shortcut.label), room.look.key_name(shortcut.key)
    if not room.is_for_touch:
        lines = [f"{key} {label}".strip()]
    else:
        two_lines = balanced(label, 2, at_least=NARROWEST_KEY + 2)
        lines = [*two_lines, *key.split()]
    return KeyCap(tuple(lines), shortcut.action, shortcut.stress)


def choice_keys(room: Room, shortcuts: Sequence[Shortcut]) -> KeyCaps:
    """Side by side, across the screen."""
    width = min(room.size.width // len(shortcuts), 2 * WIDEST_PAD_KEY)
    keys = [_choice_key(room, shortcut, width) for shortcut in shortcuts]
    return KeyCaps(tuple(keys), (width,) * len(keys), _height_for(room, keys))


def block_of_keys(room: Room, shortcuts: Sequence[Shortcut], width: int) -> KeyCaps:
    """In the fewest lines of keys that leave each name, or other word, in one piece."""
    unbroken = [
        [room.look.label(each.action.name)]
        if isinstance(each.action, Player)
        else room.look.text(each.label).split()
        for each in shortcuts
    ]
    widest = max(cell_len(word) for words in unbroken for word in words)
    most_columns = max(1, width // max(widest + 1, NARROWEST_KEY))
    lines = -(-len(shortcuts) // most_columns)
    columns = -(-len(shortcuts) // lines)
    widths = [(width + column) // columns for column in range(columns)]
    keys = [_choice_key(room, shortcut, widths[0]) for shortcut in shortcuts]
    return KeyCaps(tuple(keys), tuple(widths), _height_for(room, keys))


def _choice_key(room: Room, shortcut: Shortcut, width: int) -> KeyCap:
    look, action = room.look, shortcut.action
    lines = wrap(look.choice(shortcut.label), width - 1)
    if len(lines) > 1 and isinstance(action, Player):
        lines = [look.mark(action.name), look.text_within(width - 1, shortcut.label)]
    foot = "▲" if shortcut.stress is Stress.CHOSEN else look.key_name(shortcut.key)
    return KeyCap((*lines, *foot.split()), action, shortcut.stress)


def keypad_keys(room: Room, keypad: Keypad) -> KeyCaps:
    look = room.look
    columns = max(map(len, keypad.lines))
    width = min((room.size.width - 1) // columns, WIDEST_PAD_KEY)
    keys: list[KeyCap | None] = []
    for line in keypad.lines:
        for key in line:
            label = look.text(key.label)
            large = lettered(label, width - 2, room.key_height - 1, look.console)
            lines = large if large and label.isdigit() else (label,)
            stress = Stress.RULED_OUT if key.number is None else Stress.PLAIN
            keys.append(KeyCap(lines, Pick(key.item), stress))
        keys += [None] * (columns - len(line))
    return KeyCaps(tuple(keys), (width,) * columns, room.key_height)


def keypad_items(room: Room, menu: Menu) -> KeyCaps:
    """All in one line, since the row cards that narrow the keys down must be seen."""
    look = room.look
    labels = [look.text(item) for item in menu.items]
    numbers = [menu.number_of(item) for item in range(len(labels))]
    heads = [look.text(caption(Row(number))) if number else "" for number in numbers]
    for wrapped in _ever_narrower(labels):
        widths = [
            max(map(cell_len, (head, *lines))) + KEY_MARGIN
            for head, lines in zip(heads, wrapped, strict=True)
        ]
        if sum(widths) - len(widths) * (KEY_MARGIN - 1) < room.size.width:
            break
    spare = (min(room.size.width - 1, WIDEST_LIST) - sum(widths)) // len(widths)
    keys = [
        KeyCap((f"→ {numbers[item] or ''}".strip(), *lines), Pick(item), Stress.CHOSEN)
        if item == menu.cursor
        else KeyCap((head, *lines), Pick(item))
        for item, (head, lines) in enumerate(zip(heads, wrapped, strict=True))
    ]
    widths = [width + max(spare, 1 - KEY_MARGIN) for width in widths]
    return KeyCaps(tuple(keys), tuple(widths), _height_for(room, keys))


def _ever_narrower(labels: Sequence[str]) -> Iterator[list[list[str]]]:
    """The labels in more and more lines. At last, long words are broken."""
    for most_lines in (1, 2, 3):
        yield [balanced(label, most_lines, at_least=6) for label in labels]
    yield [wrap(label, max(6, cell_len(label) // 3)) for label in labels]


def list_keys(room: Room, menu: Menu, height: int) -> KeyCaps:
    """In the fewest columns that fit that height. If none do, the lowest."""
    if not menu.items:
        return KeyCaps()
    choices = _choices(room, menu)
    tried = [
        _in_columns(room, choices, columns) for columns in range(1, len(choices) + 1)
    ]
    fitting = (keys for keys in tried if keys.height <= height)
    return next(fitting, min(tried, key=lambda keys: keys.height))


def _choices(room: Room, menu: Menu) -> list[Numbered]:
    paging, look = menu.paging, room.look
    choices = [
        Numbered(number, look.choice(menu.items[item]), Pick(item), item == menu.cursor)
        for number, item in enumerate(paging.on_show, start=1)
    ]
    if paging.has_more:
        choices.append(Numbered(MORE, look.text(paging.more), Control.BELOW))
    return choices


def _in_columns(room: Room, choices: Sequence[Numbered], columns: int) -> KeyCaps:
    """Filled column by column."""
    rows = -(-len(choices) // columns)
    width = min(room.size.width - 1, WIDEST_LIST) // columns
    filled = [_item_key(choice, width) for choice in choices]
    by_place = dict(enumerate(filled))
    keys = tuple(
        by_place.get(column * rows + row)
        for row in range(rows)
        for column in range(columns)
    )
    height = _height_for(room, filled)
    if _breaks_a_word([choice.label for choice in choices], width):
        height += room.size.height * (columns > 1)
    return KeyCaps(keys, (width,) * columns, height, is_list=True)


def _breaks_a_word(labels: Sequence[str], width: int) -> bool:
    words = (word for label in labels for word in label.split() if word.isascii())
    return max(map(len, words), default=0) > width - KEY_MARGIN - len(_INDENT)


def _item_key(choice: Numbered, width: int) -> KeyCap:
    arrow, stress = ("→", Stress.CHOSEN) if choice.has_arrow else (" ", Stress.PLAIN)
    marks = f"{arrow}{choice.number}) "
    first, *others = wrap(choice.label, width - KEY_MARGIN - len(marks)) or [""]
    lines = (marks + first, *(_INDENT + line for line in others))
    return KeyCap(lines, choice.does, stress)


def _height_for(room: Room, keys: Sequence[KeyCap]) -> int:
    return max(room.key_height, *(len(key.lines) + 1 for key in keys))
