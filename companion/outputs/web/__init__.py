"""The page for phones and televisions, and the phone as a remote."""
