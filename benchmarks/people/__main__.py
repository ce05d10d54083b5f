"""Tells one game tap by tap, to see why a figure is what it is."""

import click

from benchmarks.people.games import GAMES, Sitting
from benchmarks.people.manners import KINDS


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("kind", type=click.Choice(KINDS))
@click.argument("seed", type=int)
@click.option("--pads", is_flag=True, help="A pad for each seat.")
@click.option("--plain", is_flag=True, help="The table is not careful.")
def main(game: str, kind: str, seed: int, pads: bool, plain: bool) -> None:
    """Tell game number SEED of GAME, at a table of that KIND."""
    Sitting(game, pads, kind, careful=not plain).play([seed], print)


if __name__ == "__main__":
    main()
