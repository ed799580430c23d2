"""The `dicebook` command. Each command imports its heavy libraries only when it is run."""

import io
import signal
import sys
import warnings
from collections.abc import Sequence

import click

from dicebook import __version__
from dicebook.cli import advise, answers, classroom, new, output, pages, sweep
from dicebook.errors import InputError, pick, shown


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, [pick(args[0], self.commands, "command"), *args[1:]])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="dicebook")
def dicebook() -> None:
    """Dice Games, Solved Exactly: solve the games, and build the book."""


dicebook.add_command(pages.build)
dicebook.add_command(pages.serve)
dicebook.add_command(pages.run)
dicebook.add_command(new.new)
dicebook.add_command(answers.solve)
dicebook.add_command(sweep.sweep)
dicebook.add_command(advise.advise)
dicebook.add_command(classroom.check)
dicebook.add_command(classroom.handout)


def main(args: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gets one short message and status 2, and a failed build status 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for what a library prints
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _tell
            dicebook.main(args, "dicebook", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        output.say(error.format_message())
    except click.Abort:
        return _fail("Stopped.", 130)
    except click.ClickException as error:
        return _fail(f"Error: {_explained(error)}", error.exit_code)
    except InputError as error:
        return _fail(f"Error: {error}", 2)
    except OSError as error:
        culprit = f"cannot use {error.filename}: " if error.filename else ""
        return _fail(f"Error: {culprit}{error.strerror or repr(error)}.", 2)
    return 0


def _explained(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        parameters = error.ctx.command.params
        known = [option.opts[0] for option in parameters if isinstance(option, click.Option)]
        message = f"Unknown option {shown(error.option_name)}. Allowed: {', '.join(known)}."
        if "-p" in known:
            message += " Give a rule as -p NAME VALUE."
        return message
    if isinstance(error, click.BadOptionUsage) and error.option_name in ("-p", "--parameters"):
        return "Give a rule as -p NAME VALUE, with a space between."
    return error.format_message()


def _tell(message: Warning | str, *where: object, **more: object) -> None:
    """A line of our source means nothing to someone who typed a command."""
    output.say(f"Warning: {message}", err=True)


def _fail(message: str, status: int) -> int:
    output.say(message, err=True)
    return status
