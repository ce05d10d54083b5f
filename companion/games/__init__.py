"""One folder a game, the registry that lists them, and their decks."""
