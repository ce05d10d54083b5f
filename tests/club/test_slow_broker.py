import time
from contextlib import closing
from math import inf
from unittest import mock

from companion.club.member import publisher
from tests.support.waiting import wait_for


def test_the_login_is_blamed_only_once_the_broker_has_answered(monkeypatch):
    connection, complaints = mock.Mock(fault=None, caught_up_to=-inf), []
    connect = mock.Mock(return_value=connection)
    monkeypatch.setattr(publisher, "BrokerConnection", connect)
    for name in ("COMPLAINS_AFTER", "LOOKS_EVERY", "LONGEST_GOODBYE"):
        monkeypatch.setattr(publisher, name, 0)
    member = mock.Mock(table="Window")
    with closing(publisher.Publisher(member, list, complaints.append)):
        connect.call_args.kwargs["on_up"]()
        wait_for(lambda: connection.probe.call_count > 3)
        assert complaints == []
        connection.caught_up_to = time.monotonic()
        wait_for(lambda: complaints)
    assert "takes nothing" in complaints[0].message
