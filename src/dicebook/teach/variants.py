"""What a teacher calls a set of rules: the standard game, a preset, or house rules."""

import re
from hashlib import sha256
from typing import NamedTuple

from dicebook.games.kinds import abridged
from dicebook.games.parameters import Parameters
from dicebook.teach import form
from dicebook.words import slug

MINUS = re.compile(r"(?<!\w)[-−](?=\d)|[-−] *(?=\d*[dD][\d{])")  # before a number, or a die
LONGEST_NAME = 50  # characters in a file's name, since Windows allows 260 for the whole path


class Variant(NamedTuple):
    preset: str  # the title of the preset that these rules start from, unless it is the standard
    changes: list[str]  # whatever else differs, under the form's labels

    def title(self, game: str) -> str:
        """The game's title, marked if this is not the standard game."""
        marks = [self.preset] if self.preset.lower() not in game.lower() else []
        marks += ["house rules"] if self.changes else []
        return f"{game} ({', '.join(marks)})" if marks else game

    @property
    def in_words(self) -> str:
        """To follow "played by"."""
        preset = self.preset and f"the rules called “{self.preset}”"
        house = self.changes and f"house rules ({'; '.join(self.changes)})"
        return ", with ".join(part for part in (preset, house) if part) or "the standard rules"

    def file_name(self, game: str, kind: str) -> str:
        """A name that is cut short ends in a code, so that it still differs."""
        words = " ".join([self.preset, *self.changes]).strip()
        if not words:
            return f"{game}-{kind}"
        name = slug(MINUS.sub(" minus ", words.replace("'", "")))
        if len(name) > LONGEST_NAME:
            code = sha256(words.encode("utf-8")).hexdigest()[:6]
            name = f"{name[:LONGEST_NAME].rsplit('-', 1)[0]}-etc-{code}"
        return f"{game}-{name}-{kind}"


def variant(rules: Parameters, for_pupils: bool = False) -> Variant:
    """It starts from the preset that accounts for most of the changes, and undoes none of it.

    Pupils are not told a value that the projector would keep from them.
    """
    title, changed = "", rules.changed()
    covered: dict[str, str] = {}
    for preset in rules.named_presets.values():
        values = rules.read(preset.values).changed()
        if values.items() <= changed.items() and len(values) > len(covered):
            title, covered = preset.title, values
    shown = changed.keys() - covered.keys() - set(rules.unused())
    changes = []
    for p in (p for p in rules.described() if p.name in shown):
        is_kept_back = for_pupils and (p.spoiler or p.name in rules.demonstration())
        changes.append(f"{p.label}: {'in the key' if is_kept_back else _value(rules, p.name)}")
    return Variant(title, changes)


def _value(rules: Parameters, name: str) -> str:
    typed, value = form.typed(rules)[name], getattr(rules, name)
    if isinstance(value, tuple) and value:
        return abridged(typed).strip("[]").replace(",", ", ").replace("..", " to ")
    return rules.options_of(name).get(typed, typed or "none")
