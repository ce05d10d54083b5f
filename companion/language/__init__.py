"""Sentences for people: messages with fields, and the languages that word them."""
