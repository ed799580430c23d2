"""Write a notebook's parameters cell from their declarations, so that it explains each one."""

from collections.abc import Sequence
from textwrap import fill, indent, wrap

from dicebook.games.declared import Parameter, words_in
from dicebook.games.kinds import as_code, as_typed
from dicebook.games.parameters import Parameters
from dicebook.words import listing

WIDTH = 88
OPENING = """from dicebook import show

show.begin_parameters()  # From here on, a misspelt name is an error."""


def parameters_cell(kinds: Sequence[type[Parameters]], *, as_comments: bool = False) -> str:
    """`as_comments` is for a notebook that holds its game, whose code may change a default."""
    described: dict[str, Parameter] = {}
    for p in (p for kind in kinds for p in kind.described()):
        described.setdefault(p.name, p)
    entries = [(_about(p), _assignment(p)) for p in described.values()]
    if len(presets := kinds[0].named_presets) > 1:
        about = f"A named set of rules: {listing(presets, 'or')}."
        about += " It replaces only the values below that you leave as they are."
        entries.insert(0, (about, 'preset = "standard"'))
    parts = [OPENING + "\n# To use a line below, take the # from its start." * as_comments]
    for about, code in entries:
        code = indent(code, "# " * as_comments)
        parts.append(f"{indent(fill(about, WIDTH - 2, break_on_hyphens=False), '# ')}\n{code}")
    return "\n\n".join(parts)


def _about(p: Parameter) -> str:
    """A form shows its help under the label, so some help makes sense only after that."""
    is_said = words_in(p.label) <= words_in(f"{p.name.replace('_', ' ')} {p.meaning}")
    needs_label = not p.meaning or (p.hint == p.meaning and not is_said)
    label = f"{p.label}." * needs_label
    return " ".join(f"{label} {p.meaning} Give {p.kind.allowed}.".split())


def _assignment(p: Parameter) -> str:
    line, typed = f"{p.name} = {as_code(p.default)}", as_typed(p.default)
    if len(line) <= WIDTH or not isinstance(typed, str):
        return line
    pieces = wrap(typed, WIDTH - 10, drop_whitespace=False)
    return "\n".join([f"{p.name} = (", *(f"    {as_code(piece)}" for piece in pieces), ")"])
