"""`settings.toml`: how the maker has set this table up."""

from companion.formats.settings.file import (
    FILE_NAME,
    last_working_settings,
    read_settings,
    remember_as_working,
    save_setting,
    template,
)
from companion.formats.settings.keys import Settings

__all__ = [
    "FILE_NAME",
    "Settings",
    "last_working_settings",
    "read_settings",
    "remember_as_working",
    "save_setting",
    "template",
]
