"""Chips and devices simulated at the wire, so that the shipped drivers run."""
