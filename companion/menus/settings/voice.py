"""The voice's menu: what to hear now, how much to hear, and from which device."""

from dataclasses import dataclass

from companion.engine.inputs import Control
from companion.formats.sound_devices import SoundDevice, sound_devices
from companion.language.text import Text, Words
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.scene.voice import BRIEF, FULL
from companion.state.commands import (
    ChangeSetting,
    CloseAll,
    Command,
    ReadOut,
    Say,
    Several,
)
from companion.state.table_state import TableState

_REQUESTS = {
    Control.REPEAT: Text("Say it again"),
    Control.SCORES: Text("Say the scores"),
    Control.ROWS: Text("Say what is on the table"),
    Control.TURN: Text("Say whose turn it is"),
}
_ONLY_WHAT_MATTERS = Text("Say only what someone must act on")
_EVERYTHING = Text("Say every card and every turn")
_OFF = Text("Switch the voice off")


def voice_entry() -> Entry:
    return Entry(Text("Voice"), Open(VoiceMenu()))


class VoiceMenu(Page):
    """The requests come first, so that the four row cards give them."""

    yields_to_play = True

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Voice"), lines=(_state(table),))

    def entries(self, table: TableState) -> list[Entry]:
        requests = [
            Entry(label, Several(CloseAll(), ReadOut(request)))
            for request, label in _REQUESTS.items()
        ]
        return [
            *(requests if table.game else ()),
            Entry(_ONLY_WHAT_MATTERS, _switch_on(BRIEF)),
            Entry(_EVERYTHING, _switch_on(FULL)),
            Entry(_OFF, ChangeSetting("voice", False)),
            Entry(Text("Sound device"), lambda: Open(SoundDevices(sound_devices()))),
            BACK,
        ]


@dataclass(frozen=True)
class SoundDevices(Page):
    """It stays open, so that one device after another can be tried by ear."""

    yields_to_play = True
    devices: list[SoundDevice]

    def menu(self, table: TableState) -> Menu:
        labels = {device.name: device.label for device in self.devices}
        chosen = table.settings.voice_device
        in_use = Text("In use: {device}", device=labels.get(chosen, chosen))
        return Menu(Text("Sound device"), lines=(in_use,))

    def entries(self, table: TableState) -> list[Entry]:
        return [*(Entry(each.label, _try(each)) for each in self.devices), BACK]


def _state(table: TableState) -> Words:
    if not table.settings.voice:
        return Text("The voice is off.")
    if table.settings.voice_mode == FULL:
        return Text("The voice says every card and every turn.")
    return Text("The voice says only what someone must act on.")


def _switch_on(mode: str) -> Command:
    return Several(ChangeSetting("voice", True), ChangeSetting("voice_mode", mode))


def _try(device: SoundDevice) -> Command:
    return Several(
        ChangeSetting("voice_device", device.name),
        ChangeSetting("voice", True),
        Say(Text("Can you hear this? If not, choose another device.")),
    )
