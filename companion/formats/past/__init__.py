"""Games that were played before: score sheets, BG Stats exports, and our own CSV."""
