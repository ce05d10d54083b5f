"""`doctor`'s check of a table's club. It publishes nothing, so no board changes."""

from collections.abc import Iterator

from companion.cli.finding import Finding
from companion.club.member.membership import Membership
from companion.engine.errors import BadInput
from companion.formats.settings import FILE_NAME, Settings
from hardware.faults import DeviceFault

ANSWERS_WITHIN = 10.0
_SUBJECT = "Club"


def examine_club(settings: Settings) -> Iterator[Finding]:
    if not settings.club:
        return
    try:
        member = Membership.of(settings.club, settings.table, settings.mqtt)
        _connect(member)
    except BadInput as error:
        yield Finding("FAULT", _SUBJECT, str(error))
    except DeviceFault as fault:
        yield Finding.of(_SUBJECT, fault)
    else:
        yield _welcome(member)


def _connect(member: Membership) -> None:
    from hardware.broker.connection import BrokerConnection  # slow to load

    connection = BrokerConnection(member.broker, member.access)
    connection.start()
    connection.wait_for_outcome(ANSWERS_WITHIN)
    fault = connection.fault
    connection.stop()
    if fault:
        raise fault


def _welcome(member: Membership) -> Finding:
    username = member.access.username
    login = "asks for no login" if username is None else "accepts the login"
    tls = "with a trusted certificate" if member.access.tls else "without TLS"
    text = f"The broker at {member.broker} {login}, {tls}."
    if username in (None, member.table):
        return Finding("ok", _SUBJECT, text)
    # A broker drops what its access list forbids without a word.
    remedy = (
        f"A club's own broker will ignore this table: table and username in "
        f"{FILE_NAME} differ. Unless yours allows that, make them the same."
    )
    return Finding("note", _SUBJECT, text, remedy)
