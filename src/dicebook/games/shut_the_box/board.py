"""The box: drawn, and with tiles that are buttons."""

from collections.abc import Container
from math import ceil

from dicebook import svg
from dicebook.games.shut_the_box.rules import Rules, Tiles
from dicebook.games.shut_the_box.wording import named, tile_name

WIDTH, HEIGHT, SHUT_HEIGHT = 50, 76, 26  # of a tile
EDGE, GAP, PAIR_GAP = 10, 6, 14  # round the box, between tiles, and between pairs of rows
ACROSS, DOWN = WIDTH + GAP, HEIGHT + GAP
MOST_ACROSS = 10  # a longer row of tiles is folded in two
ACROSS_A_SCREEN = 12
ACROSS_A_PHONE = 6  # tiles that are still wide enough for a thumb


def board(rules: Rules, tiles: Tiles | None = None, columns: int = 0) -> svg.Drawing:
    """The tiles, with all but these shut. A back row is drawn above the front one."""
    tiles = rules.all_tiles if tiles is None else tiles
    count = len(rules.box)
    if not columns:
        columns = count if count <= MOST_ACROSS or rules.behind else ceil(count / 2)
    gap = PAIR_GAP if rules.behind else 0
    depth = DOWN * rules.rows + gap
    width = 2 * EDGE + ACROSS * columns
    height = 2 * EDGE + depth * ceil(count / columns) - gap
    parts = [svg.square(2, 2, width - 4, height - 4, svg.PALE, 10)]
    for i, front in enumerate(rules.box):
        column = [rules.behind[front], front] if rules.behind else [front]
        for row, tile in enumerate(column):
            x = EDGE + GAP // 2 + ACROSS * (i % columns)
            y = EDGE + GAP // 2 + depth * (i // columns) + DOWN * row
            if tile in tiles:
                name = tile_name(tile)
                parts += [
                    svg.square(x, y, WIDTH, HEIGHT, svg.PAPER if tile > 0 else svg.SECOND),
                    svg.label(
                        x + WIDTH // 2, y + HEIGHT // 2, name, 26 - 4 * max(0, len(name) - 2)
                    ),
                ]
            else:
                parts.append(svg.square(x, y + HEIGHT - SHUT_HEIGHT, WIDTH, SHUT_HEIGHT, svg.GREY))
    alt = f"A box with {named(tiles)} open." if tiles else "A box with every tile shut."
    return svg.drawing(parts, width, height, alt, WIDTH)


def buttons(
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
