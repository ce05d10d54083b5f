"""What the installed service runs: the screen's launcher, and the command beside it."""
