"""The Textual dashboard. It paints scenes, and knows nothing that is not in one."""
