from logging.handlers import BufferingHandler

import pytest
from hypothesis import HealthCheck, settings

from companion.outputs.plain_on_fault import FAULTS
from companion.storage.store import open_store
from tests.support.driver import TableDriver
from tests.support.process import run_to_the_end

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("NO_COLOR", "NOTIFY_SOCKET", "WATCHDOG_USEC", "COMPANION_POWER_OFF"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")  # whatever the machine's locale
    # On a real Pi too, no test may touch a pin.
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", "mockpwmpin")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def output_faults():
    """An output survives its faults, but no test may, unless it clears this list."""
    handler = BufferingHandler(capacity=10_000)
    FAULTS.addHandler(handler)
    yield handler.buffer
    FAULTS.removeHandler(handler)
    for record in handler.buffer:
        raise record.exc_info[1]


@pytest.fixture
def store(home):
    with open_store(home, "play") as store:
        yield store


@pytest.fixture
def table(store):
    return TableDriver(store)


@pytest.fixture
def companion():
    def run(*arguments, typed="", status=0, cold=False):
        done = run_to_the_end(list(map(str, arguments)), typed, cold)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


def pytest_terminal_summary(terminalreporter, config):
    """Lists the skipped tests, which CI runs once it has installed their programs."""
    if not config.pluginmanager.has_plugin("cacheprovider"):
        return
    skipped = terminalreporter.stats.get("skipped", [])
    listing = config.cache.mkdir("skipped") / "tests"
    listing.write_text("".join(sorted({f"{each.nodeid}\n" for each in skipped})))
