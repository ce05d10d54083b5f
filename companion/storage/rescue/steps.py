"""Sets damaged files aside, and fills a new database with what they still hold.

Each step can be taken again, so a rescue that is killed or runs out of room goes on
at the next start. The caller holds the table's lock.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.engine.errors import BadInput
from companion.language.text import Text, Words, sentences
from companion.storage.data_directory import (
    COPIES,
    DAMAGED,
    DATABASE,
    LOG,
    LOG_INDEX,
    MOVING,
    RECEIPT,
    REPLACED,
    UNFINISHED,
    list_copies,
    move_files,
    unfinished_rescues,
    unused_path,
    wrong_owner,
)
from companion.storage.database import LEAP, Database
from companion.storage.errors import Damaged, Exchanged
from companion.storage.formats.format_1_checks import has_changed_tags, summary_in
from companion.storage.formats.rows import (
    ClubRow,
    GameRow,
    Manifest,
    NoteRow,
    TagRow,
    digest,
)
from companion.storage.opening import connect_for_writing, create, open_for_writing
from companion.storage.rescue.copies import forget_damage, make_copy
from companion.storage.rescue.log import revision_proved_by_log
from companion.storage.rescue.rebuild import rebuild
from companion.storage.rescue.receipt import read_receipt
from companion.storage.rescue.report import RescueReport, leave_for_the_table
from companion.storage.rescue.salvage import Salvage
from companion.storage.summary import ONLY_SCORES
from companion.storage.whole_files import flush

Tell = Callable[[Words], None]

#: The log goes first: left behind, it would be applied to the next database.
_FILES = (LOG, LOG_INDEX, RECEIPT, DATABASE)
_GAMES_AT_A_TIME = 25


def set_aside(home: Path) -> None:
    """Move the files away unchanged, unless that was done for an unfinished rescue."""
    moving = home / MOVING
    if unfinished_rescues(home) and not moving.exists():
        return
    moving.mkdir(mode=0o700, exist_ok=True)
    (moving / UNFINISHED).touch(mode=0o600)
    move_files(home, moving, *_FILES)
    moving.rename(unused_path(home, DAMAGED))
    flush(home)


def finish(home: Path, tell: Tell) -> Words:
    """Go on from wherever the rescue has got to. Gives the report."""
    folder = unfinished_rescues(home)[0]
    try:
        with closing(Salvage(folder)) as found:
            found.search(list(list_copies(home).values()), tell)
            try:
                report = _fill(home, found, tell)
            except Damaged:
                # The new database is damaged too. It holds nothing of its own yet.
                for name in _FILES:
                    (home / name).unlink(missing_ok=True)
                report = _fill(home, found, tell)
        leave_for_the_table(home, report)
        forget_damage(home)
        (folder / UNFINISHED).unlink()
        flush(folder)
    except OSError as error:
        raise _stopped(home, folder, error.strerror or "") from None
    except MemoryError:
        raise _stopped(home, folder, Text("it does not fit into memory")) from None
    except BadInput as error:
        raise _stopped(home, folder, str(error.__cause__ or "")) from None
    except Damaged:
        cause = Text("the disk does not keep what is written")
        raise _stopped(home, folder, cause) from None
    make_copy(home)
    return report.words()


def adopt_copy(home: Path) -> Words:
    """Use a database that was put in place by hand, without its predecessor's files."""
    receipt = read_receipt(home)
    reached = max([receipt.manifest.revision if receipt else 0, *list_copies(home)])
    folder = unused_path(home, REPLACED)
    folder.mkdir(mode=0o700)
    report = RescueReport(str(folder), exchanged=True)
    leave_for_the_table(home, report)
    try:
        revision_proved_by_log(home)
    except Exchanged:
        move_files(home, folder, COPIES, RECEIPT, LOG_INDEX, LOG)
    else:
        move_files(home, folder, COPIES, RECEIPT)  # a log that came with it stays
    with closing(open_for_writing(home)) as database, database.change() as change:
        change.leap(above=reached)
    return report.words()


def _fill(home: Path, found: Salvage, tell: Tell) -> RescueReport:
    create(home)
    fresh = connect_for_writing(home)
    try:
        fresh.check()
        if fresh.manifest().floor < LEAP:
            _rescue_all_but_games(fresh, found)
        _rescue_games(fresh, found, tell)
        return _report(fresh, found)
    finally:
        fresh.close_and_settle()


def _rescue_all_but_games(fresh: Database, found: Salvage) -> None:
    tags, notes = list(found.rows.select(TagRow)), list(found.rows.select(NoteRow))
    club = list(found.rows.select(ClubRow))
    with fresh.change() as change:
        change.start_over(above=found.revision)
        change.put([*tags, *notes, *club])
        change.manifest = change.manifest._replace(
            tags_digest=digest(tags),
            notes_digest=digest(notes),
            club_digest=digest(club),
            highest_game=(found.manifest or Manifest()).highest_game,
        )


def _rescue_games(fresh: Database, found: Salvage, tell: Tell) -> None:
    """The game that was being played first, and then the newest."""
    latest = (found.manifest or Manifest()).latest_game
    games = list(found.rows.select(GameRow))
    games.sort(key=lambda game: (game.id == latest, game.id), reverse=True)
    done = {game.id for game in fresh.select(GameRow)}
    waiting = [game for game in games if game.id not in done]
    while waiting:
        rescued = len(games) - len(waiting)
        tell(Text("Rescuing games: {done} of {games}.", done=rescued, games=len(games)))
        with fresh.change() as change:
            for game in waiting[:_GAMES_AT_A_TIME]:
                change.put_game(*rebuild(game, found.rows))
                if not change.manifest.latest_game and game.setup != ONLY_SCORES:
                    change.manifest = change.manifest._replace(latest_game=game.id)
        del waiting[:_GAMES_AT_A_TIME]


def _report(fresh: Database, found: Salvage) -> RescueReport:
    now = fresh.manifest()
    before = found.manifest or now
    had = {game.id: game.inputs for game in found.rows.select(GameRow)}
    cut = [game.id for game in fresh.select(GameRow) if game.inputs < had[game.id]]
    lost_games = max(0, before.games - now.games)
    unexplained = now.inputs < before.inputs and not (cut or lost_games)
    return RescueReport(
        folder=str(found.folder),
        games=now.games,
        lost_games=lost_games,
        cut_short=cut,
        changed=[game for game in _changed(fresh, found) if game not in cut],
        lost_tags=now.tags_digest != before.tags_digest
        or (found.manifest is None and has_changed_tags(found.folder)),
        lost_notes=now.notes_digest != before.notes_digest,
        lost_club=now.club_digest != before.club_digest,
        has_club=bool(now.club_digest),
        uncertain=unexplained or not found.has_receipt,
    )


def _changed(fresh: Database, found: Salvage) -> list[int]:
    """The games of format 1 whose inputs do not lead to the scores stored with them."""
    unchecked = {
        game.id: game for game in found.rows.select(GameRow) if not game.revision
    }
    return [
        game.id
        for game in list(fresh.select(GameRow))
        if game.id in unchecked
        and summary_in(fresh, game) != summary_in(found.rows, unchecked[game.id])
    ]


def _stopped(home: Path, folder: Path, cause: Words) -> BadInput:
    return wrong_owner(home) or BadInput(
        sentences(
            Text(
                "The database was damaged, and its rescue is not finished ({cause}).",
                cause=cause,
            ),
            Text(
                "Free some space and start again: it will go on. Keep {folder}.",
                folder=str(folder),
            ),
        )
    )
