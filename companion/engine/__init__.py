"""What every game shares, as pure functions: no clock, device, file or screen."""
