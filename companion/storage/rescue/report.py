"""What a rescue came to. It is kept until a table has shown it on its screen."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from companion.language.text import Plural, Text, Words, all_of, sentences
from companion.storage.whole_files import drafting

_UNTOLD = "untold.json"
_MOST_NAMED = 5


@dataclass(frozen=True)
class RescueReport:
    """What a rescue saved and what is missing, to be told to the table."""

    #: Where the files that were set aside are.
    folder: str
    #: The database was not damaged, but exchanged by hand.
    exchanged: bool = False
    games: int = 0
    lost_games: int = 0
    #: The ids of the games that lost their last inputs.
    cut_short: list[int] = field(default_factory=list)
    #: The ids of those whose inputs and stored scores disagreed.
    changed: list[int] = field(default_factory=list)
    lost_tags: bool = False
    lost_notes: bool = False
    has_club: bool = False
    lost_club: bool = False
    #: More may be missing than can be named.
    uncertain: bool = False

    def words(self) -> Words:
        if self.exchanged:
            return Text(
                "The database was exchanged for a copy, which is now in use. "
                "What was left of the one before is kept in {folder}.",
                folder=self.folder,
            )
        return sentences(
            Plural(
                "The database was damaged. {count} game was rescued.",
                "The database was damaged. {count} games were rescued.",
                self.games,
            ),
            self._club(),
            *(self._losses() or [Text("Nothing is missing.")]),
            Text(
                "Check the table against the screen. The damaged file is {file}.",
                file=f"{self.folder}/companion.db",
            ),
        )

    def _club(self) -> Words | None:
        if self.has_club and not self.lost_club:
            return Text("The club's results were rescued too.")
        return None

    def _losses(self) -> list[Words]:
        losses: list[Words] = []
        if lost := self.lost_games:
            losses.append(
                Plural("{count} game is lost.", "{count} games are lost.", lost)
            )
        if self.cut_short:
            losses.append(self._cut_short())
        if self.changed:
            losses.append(self._changed())
        if self.lost_tags:
            losses.append(Text("Some tags are lost: check the decks."))
        if self.lost_notes:
            losses.append(Text("Some remembered choices are lost."))
        if self.lost_club:
            losses.append(
                Text(
                    "Some of the club's results or changes are lost. The tables send "
                    "their games again. Check the rest: `companion club games --all`."
                )
            )
        if self.uncertain:
            losses.append(Text("The latest plays may be missing."))
        return losses

    def _cut_short(self) -> Words:
        count = len(self.cut_short)
        if count > _MOST_NAMED:
            return Plural(
                "{count} game is cut short.", "{count} games are cut short.", count
            )
        return Plural(
            "Game {games} is cut short.",
            "Games {games} are cut short.",
            count,
            games=all_of(self.cut_short),
        )

    def _changed(self) -> Words:
        count = len(self.changed)
        if count > _MOST_NAMED:
            return Plural(
                "The score of {count} game may have changed.",
                "The scores of {count} games may have changed.",
                count,
            )
        return Plural(
            "The score of game {games} may have changed.",
            "The scores of games {games} may have changed.",
            count,
            games=all_of(self.changed),
        )


def leave_for_the_table(home: Path, report: RescueReport) -> None:
    with drafting(home / _UNTOLD) as draft:
        draft.write_text(json.dumps(asdict(report)))


def untold(home: Path) -> list[Words]:
    """What no table has shown yet, whichever command did the rescue."""
    try:
        return [RescueReport(**json.loads((home / _UNTOLD).read_text())).words()]
    except (OSError, ValueError, TypeError):
        return []


def mark_as_told(home: Path) -> None:
    with suppress(OSError):
        (home / _UNTOLD).unlink()
