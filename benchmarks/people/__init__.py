"""Simulated people play both games, at a careful table and at a plain one.

`manners` has every rate that is assumed. `companion` is the only file that knows the
product's modules, so that the same people can sit down at a release.
"""
