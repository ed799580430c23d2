"""A Shut the Box box in which the tiles are buttons."""

from collections.abc import Container
from math import ceil

from dicebook.explain.shut_the_box import tile_name
from dicebook.games.shut_the_box.rules import Rules

ACROSS_A_SCREEN = 12
ACROSS_A_PHONE = 6  # tiles that are still wide enough for a thumb


def box(
    rules: Rules, open_tiles: Container[int], pressed: Container[int], live: Container[int]
) -> str:
    """Any back tile stands above its front one. Only the `live` tiles can be pressed."""

    def button(tile: int) -> str:
        style = "db-tile"
        if tile < 0:
            style += " db-back"
        if tile not in open_tiles:
            style += " db-shut"
        disabled = "" if tile in live else " disabled"
        return (
            f'<button type="button" class="{style}" value="{tile}" '
            f'aria-pressed="{str(tile in pressed).lower()}"{disabled}>'
            f"{tile_name(tile)}</button>"
        )

    columns = [[rules.behind[tile], tile] if rules.behind else [tile] for tile in rules.box]
    wide = _even_row(len(columns), ACROSS_A_SCREEN)
    narrow = _even_row(len(columns), ACROSS_A_PHONE)
    tiles = "".join(f"<div>{''.join(map(button, column))}</div>" for column in columns)
    return (
        f'<div class="db-box" role="group" aria-label="Tiles" tabindex="-1" '
        f'style="--wide:{wide};--narrow:{narrow}">{tiles}</div>'
    )


def _even_row(tiles: int, most: int) -> int:
    """The length of a row, when tiles are shared evenly among as few rows as will hold them."""
    rows = ceil(tiles / most)
    return ceil(tiles / rows)
