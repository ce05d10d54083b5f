"""What every game shares, as pure functions: no clock, device, file or screen."""

from companion.engine import texts  # noqa: F401 (registers the engine's sentences)
