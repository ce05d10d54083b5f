"""One module a screen. A page turns inputs into commands, and changes nothing."""
