"""Options that several commands share. Those of a table are in `options`."""

import click

GAME_ID = click.IntRange(1, 2**62)


def _known_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        if name is not None:
            "".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(
            f"There is no encoding {name!r}. Try utf-8, cp1252 or cp932."
        ) from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="How the file was saved, such as utf-8, cp1252 (Western) or cp932 "
    "(Shift JIS). Without it, the likeliest is taken.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, one object a line."
)
game_id_argument = click.argument(
    "game_id", metavar="[ID]", type=GAME_ID, required=False
)
