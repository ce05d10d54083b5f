"""Notices damage, and mends it: the witnesses, the automatic copies and the rescue."""
