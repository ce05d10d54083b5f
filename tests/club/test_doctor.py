"""What `doctor` says of a table's club, against a real Mosquitto."""

import pytest

from companion.cli.checks import examine
from tests.support.mosquitto import Mosquitto

PASSWORD = "sesame-42"
SETTINGS = """
club = "{club}"
table = "Window"
[mqtt]
username = "Window"
password = "sesame-42"
ca_file = "{ca_file}"
"""


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("broker")
    with Mosquitto(folder, {"Window": PASSWORD}, tls=True) as running:
        yield running


def club_findings(home, settings):
    home.mkdir()
    (home / "settings.toml").write_text(settings)
    findings = list(examine(home, [f"lines:{home}/no-port"], seconds=0.1))
    assert "sesame" not in str(findings)
    return [each for each in findings if each.subject == "Club"]


@pytest.mark.parametrize(
    ("right", "written", "state", "told"),
    [
        ("", "", "ok", "accepts the login, with a trusted certificate"),
        ("sesame-42", "sesame-43", "FAULT", "refused the login"),
        ('ca_file = "{ca_file}"', "tls = true", "FAULT", "is not trusted"),
        ('ca_file = "{ca_file}"', "", "FAULT", "tls under [mqtt]"),
        ("{ca_file}", "missing.pem", "FAULT", "No certificate can be read"),
        ("{club}", "127.0.0.1", "FAULT", "Write HOST:PORT"),
        ('table = "Window"', "", "FAULT", "needs a name"),
        ('table = "Window"', 'table = "Door"', "note", "table and username"),
    ],
)
def test_each_slip_in_the_settings_is_named(home, broker, right, written, state, told):
    settings = SETTINGS.replace(right, written)
    [finding] = club_findings(
        home, settings.format(club=broker.address, ca_file=broker.ca_file)
    )
    assert (finding.state, told in finding.text + finding.remedy) == (state, True)


def test_a_broker_that_is_down_is_a_fault(home, tmp_path):
    with Mosquitto(tmp_path / "broker") as broker:
        broker.kill()
        [finding] = club_findings(home, f'club = "{broker.address}"\ntable = "A"')
    assert finding.is_fault
    assert "No MQTT broker listens" in finding.text


def test_a_table_in_no_club_hears_nothing_of_one(home):
    assert club_findings(home, "[mqtt]\nusername = 'pad'\npassword = 'sesame'") == []
