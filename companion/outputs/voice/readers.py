"""What has just happened to a reader or a pad."""

from collections.abc import Iterator

from companion.language.text import Name, Text, Words
from companion.scene.scene import PadState, Scene


def reader_news(scene: Scene, before: Scene) -> Iterator[Words]:
    is_lost, was_lost = _has_lost_reader(scene), _has_lost_reader(before)
    if is_lost and not was_lost:
        yield Text("The reader is lost.")
    if was_lost and not is_lost:
        yield Text("The reader is back.")
    earlier = {pad.seat: pad for pad in before.pads}
    for pad in scene.pads:
        if pad.player and pad.seat in earlier:
            yield from _pad_news(Name(pad.player), pad, earlier[pad.seat])


def _has_lost_reader(scene: Scene) -> bool:
    return any(each.state == "lost" and not each.seat for each in scene.readers)


def _pad_news(player: Name, pad: PadState, before: PadState) -> Iterator[Words]:
    if pad.state == "lost" and before.state != "lost":
        yield Text(
            "{player}, your pad is lost. Tap on the table's reader.", player=player
        )
    if pad.state == "ready" and before.state == "lost":
        yield Text("{player}, your pad is back.", player=player)
