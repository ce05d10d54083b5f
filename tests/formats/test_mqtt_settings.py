"""The `[mqtt]` table, whose password must stay whole and unseen."""

import pytest

from companion.engine.errors import BadInput
from companion.formats.settings import (
    last_working_settings,
    read_settings,
    remember_as_working,
    save_setting,
    template,
)
from hardware.broker.address import BrokerAccess


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "settings.toml"
        path.write_text(text, encoding="utf-8")
        path.chmod(0o644)

    return write


@pytest.mark.parametrize("password", ["Ｓesame１", "a=TRUE", "a= 007 #;", "it’s ½\\n"])
@pytest.mark.parametrize(
    "form",
    [
        "[mqtt]\nusername = 'ana'\npassword = '{}' # mine",
        "[MQTT]\nUser name = “ana”\nPassword　＝　“{}”;",
        "mqtt.username = 'ana'\nmqtt.password = '{}'",
        "mqtt = {{username = 'ana', password = '{}'}}",
    ],
)
def test_a_password_survives_reading_saving_and_copying(
    write, tmp_path, form, password
):
    write(form.format(password))
    assert read_settings(tmp_path).mqtt == BrokerAccess("ana", password)
    save_setting(tmp_path, "readers", ["pcsc"])
    remember_as_working(tmp_path)
    settings = last_working_settings(tmp_path)
    assert settings.mqtt == BrokerAccess("ana", password)
    assert repr(settings.mqtt) == "BrokerAccess(tls=False, ca_file=None)"


def test_files_become_private_once_they_hold_a_password(write, tmp_path):
    def modes():
        return [path.stat().st_mode & 0o777 for path in tmp_path.glob("*.toml")]

    write(template())
    read_settings(tmp_path)
    assert modes() == [0o644]
    write("[mqtt]\nusername = 'ana'\npassword = 'sesame'")
    read_settings(tmp_path)
    assert modes() == [0o600]
    save_setting(tmp_path, "readers", ["pcsc"])
    remember_as_working(tmp_path)
    assert modes() == [0o600, 0o600]


def test_a_ca_file_means_tls_and_is_found_beside_the_settings(write, tmp_path):
    write("[mqtt]\nca_file = 'ca.pem'")
    assert read_settings(tmp_path).mqtt == BrokerAccess(
        tls=True, ca_file=tmp_path / "ca.pem"
    )


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("[mqtt]\npassword sesame = 1 2", "line 2"),
        ("[mqtt]\npassword: sesame", "line 2"),
        ("[mqtt]\npassword = sesame", "quotes"),
        ("[mqtt]\npassword = 7", "quotes"),
        ("[mqtt]\n[lights]\n[mqtt]\npassword = 'sesame'", "line 3: .* on line 1"),
        ("[mqtt]\npassword = 'sesame'", "needs a username"),
        ("password = 'sesame'", r"under \[mqtt\]"),
        ("[mqtt]\ntls = 'yes'", "true or false"),
        ("mqtt = 'sesame'", "heading"),
    ],
)
def test_a_mistake_is_named_without_the_password(write, tmp_path, text, remedy):
    write(text)
    with pytest.raises(BadInput, match=remedy) as refusal:
        read_settings(tmp_path)
    assert "sesame" not in str(refusal.value).replace(str(tmp_path), "")
