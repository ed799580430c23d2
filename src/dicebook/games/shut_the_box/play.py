"""Shut the Box played tile by tile. It shares no logic with the solver, so it checks it."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from dicebook.dice import roll
from dicebook.errors import InputError
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles


class InPlay:
    """One game in progress: throw, then shut, until it is won or stuck."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.open = rules.all_tiles
        self.faces: list[int] = []  # waiting to be played
        self.stuck, self.rolls = False, 0

    @property
    def won(self) -> bool:
        return sum(map(abs, self.open)) <= self.rules.win_total

    @property
    def roll(self) -> Roll:
        return tuple(sorted(self.faces)) if self.rules.each_die_counts else sum(self.faces)

    def allowed_dice(self) -> list[str]:
        rules = self.rules
        hidden = [rules.behind.get(tile) for tile in self.open]
        in_view = [abs(tile) for tile in self.open if tile not in hidden]
        low_total, low_tiles = sum(in_view) <= rules.sides, max(in_view, default=0) <= rules.sides
        either = list(dict.fromkeys([rules.dice, rules.single_die]))
        match rules.one_die:
            case "never":
                return [rules.dice]
            case "low-total":
                return [rules.single_die if low_total else rules.dice]
            case "low-total-optional":
                return either if low_total else [rules.dice]
            case "high-shut":
                return either if low_tiles else [rules.dice]
            case "high-shut-forced":
                return [rules.single_die if low_tiles else rules.dice]

    def throw(self, dice: str, random: Random) -> list[int]:
        if dice not in self.allowed_dice():
            raise InputError(f"The rules do not allow throwing {dice} here.")
        self.faces, self.rolls = roll(dice, random), self.rolls + 1
        most = self.rules.max_tiles or len(self.open)
        if self.rules.each_die_counts:
            most = 1
        candidates = _sets(self.open, sum(self.faces), most)
        self.stuck = all(self.objection(tiles) for tiles in candidates)
        return self.faces

    def objection(self, tiles: Iterable[int]) -> str:
        """Why these tiles may not be shut now, if there is a reason."""
        rules, chosen, total = self.rules, set(tiles), sum(self.faces)
        numbers = [abs(tile) for tile in chosen if tile in self.open]
        if total in rules.unlucky:
            return f"A roll of {total} ends the game."
        match rules.shut:
            case "total":
                if len(numbers) != len(chosen) or sum(numbers) != total:
                    return f"Pick open tiles that add up to {total}."
            case "one-tile":
                if len(chosen) != 1 or sum(numbers) not in (total, *self.faces):
                    return f"Pick one open tile that matches a die, or their total, {total}."
        if rules.max_tiles and len(chosen) > rules.max_tiles:
            return f"Shut at most {rules.max_tiles} in one move."
        for front in set(self.open) - chosen:
            if rules.behind.get(front) in chosen:
                return f"The back {-rules.behind[front]} is still behind the front {front}."
        return ""

    def shut(self, tiles: Iterable[int]) -> None:
        chosen = set(tiles)
        if objection := self.objection(chosen):
            raise InputError(objection)
        self.open = tuple(tile for tile in self.open if tile not in chosen)
        self.faces = []


def _sets(tiles: Tiles, total: int, most: int) -> Iterator[Tiles]:
    """Every set of up to `most` of the tiles whose numbers come to no more than the total."""
    for place, tile in enumerate(tiles):
        if most and abs(tile) <= total:
            yield (tile,)
            for others in _sets(tiles[:place], total - abs(tile), most - 1):
                yield (*others, tile)


def play(
    rules: Rules,
    random: Random,
    choose_tiles: Callable[[Tiles, Roll], Tiles],
    choose_dice: Callable[[Tiles], str],
) -> InPlay:
    """Play one game to its end, asking the player wherever there is a choice."""
    game = InPlay(rules)
    while not (game.won or game.stuck):
        allowed = game.allowed_dice()
        game.throw(choose_dice(game.open) if len(allowed) > 1 else allowed[0], random)
        if not game.stuck:
            game.shut(choose_tiles(game.open, game.roll))
    return game
