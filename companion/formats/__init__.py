"""Files that people read, type and save: records, decks, settings and printouts."""
