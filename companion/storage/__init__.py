"""The data directory: games, tags and notes in one SQLite file, and their safety.

Begin at `store`. docs/storage.md says how the other modules fit together.
"""
