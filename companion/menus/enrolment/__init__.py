"""Teaching the companion which sticker is which card."""
