"""What the commands share: parameters as papermill takes them, and help derived from `Rules`."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import click

from dicebook.chapters.pages import PAGES
from dicebook.cli import output
from dicebook.cli.input_files import is_game_file, read_game, read_parameters
from dicebook.errors import InputError, pick, plain_name, shown
from dicebook.exact.results import MAX_PLACES
from dicebook.games.kinds import spell
from dicebook.games.listed import GAMES, Listed, game_named
from dicebook.words import rules_in_words

F = TypeVar("F", bound=Callable[..., Any])
Pairs = Iterable[tuple[str, str]]

SECTIONS = (*GAMES, *PAGES)
PATH = click.Path(path_type=Path)


def game_from(name: str) -> Listed:
    """One of the book's games by its name, or a reader's by the path of its file."""
    if is_game_file(name):
        return read_game(Path(name))
    try:
        return game_named(name)
    except InputError as error:
        raise InputError(f"{error} For a game of your own, give its file, as in mine.py.") from None


def asked_for() -> tuple[int | None, bool]:
    """What --places and --exact say, in the command that is running."""
    given = click.get_current_context().meta
    return given.get("places"), bool(given.get("exact"))


def precision_options(command: F) -> F:
    """Add --places and --exact. They are read first, so that the game can take them in."""
    first: dict[str, Any] = {
        "is_eager": True,
        "expose_value": False,
        "callback": lambda ctx, option, value: ctx.meta.update({option.name: value}),
    }
    places = click.option(
        "--places",
        type=click.IntRange(0, MAX_PLACES),
        metavar="N",
        help="Give decimals that are proved to N places. A slow game gets 10 unasked.",
        **first,
    )
    exact = click.option(
        "--exact", is_flag=True, help="Insist on fractions, even if slow.", **first
    )
    return places(exact(command))


def game_argument(command: F) -> F:
    game = click.argument("game", callback=lambda ctx, _, name: game_from(name).to(*asked_for()))
    return game(precision_options(command))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")


class Command(click.Command):
    """A command whose help suits any encoding, and which explains an argument too many."""

    allow_extra_args = True  # so that click hands them back, and we word the refusal

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            ctx.fail(
                f"Unexpected {shown(' '.join(extra))}. "
                "Remove it, or put quotes round a list that has spaces."
            )
        return extra

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        option = super().get_help_option(ctx)
        if option:
            option.callback = _show_help
        return option


def _show_help(ctx: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        output.say(ctx.get_help())
        ctx.exit()


class GameCommand(Command):
    """A command whose help lists the parameters and presets of the game named, or else of all."""

    games: tuple[str, ...] = tuple(GAMES)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = list(args)  # help is shown before any argument is read
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        typed = ctx.meta.get("typed", [])
        named = [word for word in typed if plain_name(word) in self.games or is_game_file(word)]
        for game in map(game_from, named[:1] or self.games):
            with formatter.section(f"Parameters of {game.name}"):
                formatter.write_dl(
                    [
                        (
                            rule.name,
                            f"{rule.meaning} Give {rule.kind.allowed}. "
                            f"[default: {spell(rule.default)}]".lstrip(),
                        )
                        for rule in game.rules.described()
                    ]
                    or [("none", "")]
                )
            with formatter.section(f"Presets of {game.name}"):
                formatter.write_dl(
                    (name, f"{preset.title}: {rules_in_words(preset.spelt())}.")
                    for name, preset in game.rules.named_presets.items()
                )


def parameter_options(command: F) -> F:
    """Add -p, -f and --preset, as the arguments `pairs`, `files` and `preset`."""
    preset = click.option("--preset", metavar="NAME", help="Named rules; -f and -p win over them.")
    files = click.option(
        "-f",
        "--parameters-file",
        "files",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="A YAML or JSON file of parameters.",
    )
    pairs = click.option(
        "-p",
        "--parameters",
        "pairs",
        nargs=2,
        multiple=True,
        metavar="NAME VALUE",
        help="Set a parameter. Repeat it for more; it wins over -f.",
    )
    return pairs(files(preset(command)))


def out_option(default: str) -> Callable[[F], F]:
    return click.option(
        "--out",
        type=PATH,
        default=default,
        show_default=True,
        metavar="DIR",
        help="The output folder.",
    )


def gathered(
    game: Listed | str,
    files: Iterable[Path],
    pairs: Pairs,
    preset: str | None,
    *,
    chapter: bool = False,
) -> dict[str, Any]:
    """The values given for one game, or for a notebook by its name; later ones win."""
    from_files: list[tuple[str, Any]] = []
    for path in files:
        from_files += _values_for(game, read_parameters(path), chapter).items()
    values: dict[str, Any] = {} if preset is None else {"preset": preset}
    for key, value in (*from_files, *pairs):
        values.pop(key, None)  # so that the order of the dict is the order of priority
        values[key] = value
    return values


def rules_from(game: Listed, files: Iterable[Path], pairs: Pairs, preset: str | None) -> Any:
    values = gathered(game, files, pairs, preset)
    rules = game.rules.read(values)
    rules.warn_of_unused(values)
    return rules


def by_game(values: dict[str, Any], also: Iterable[str] = ()) -> dict[str, dict[str, Any]]:
    """The sections of a file that gives each game's rules under its name, or its file's."""
    sections = {}
    for key, section in values.items():
        try:
            name = key if is_game_file(key) else pick(key, (*SECTIONS, *also), "game")
        except InputError as error:
            raise InputError(f"{error} Put each game's rules under its name.") from None
        if section and not isinstance(section, dict):
            raise InputError(f"Under {name}, give names and values, such as 'home: 12'.")
        sections[name] = section or {}
    return sections


def _values_for(game: Listed | str, values: dict[str, Any], chapter: bool) -> dict[str, Any]:
    """A file written for `dicebook build` or `dicebook run` serves the other commands too."""
    name, own = (game, []) if isinstance(game, str) else (game.name, game.rules.names())
    if any(_names_a_section(key, value, name, own) for key, value in values.items()):
        sections = by_game(values, [name])
        files = (key for key in sections if is_game_file(key) and Path(key).stem == name)
        values = sections.get(next(files, name), {})
    if chapter or isinstance(game, str):
        return values
    settings = {plain_name(setting) for setting in game.settings.names() if setting not in own}
    return {key: value for key, value in values.items() if plain_name(key) not in settings}


def _names_a_section(key: str, value: object, name: str, own: list[str]) -> bool:
    """Even if misspelt. A rule such as `horses` is not one, though it is close to `horsies`."""
    rules = [*own, *(rule for game in GAMES.values() for rule in game.rules.names())]
    if plain_name(key) in map(plain_name, rules) and not isinstance(value, dict):
        return False
    if is_game_file(key) or (own and plain_name(key) == plain_name(name)):
        return True
    return bool(get_close_matches(plain_name(key), SECTIONS, cutoff=0.75))
