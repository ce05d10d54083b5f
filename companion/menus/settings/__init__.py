"""What outlasts a game: readers, players, language, voice, phones and backups."""
