"""Text and numbers as LaTeX. A table needs no package, and a bare matrix only amsmath."""

import re
from collections.abc import Sequence
from functools import reduce
from html import escape
from unicodedata import category, normalize
from unicodedata import name as name_of

ZERO = "·"  # as the book prints it in a matrix
LONG = 40  # characters, past which a column's words must wrap
ROOM_FOR_WORDS = 0.7  # of the line, shared among the columns that wrap

# BibTeX counts braces even after a backslash, so those are spelt out.
_MARKS = {mark: f"\\{mark}" for mark in "#$%&_"} | {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_SIGNS = r"""- ' \times \div \pm \approx \le \ge \ne \infty \star \downarrow \rightarrow \surd \surd
\times \times \spadesuit \heartsuit \diamondsuit \clubsuit \leftrightarrow \Rightarrow \Delta
\Sigma \varsigma o"""
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau upsilon phi chi psi omega"""
_IN_MATHS = dict(zip("−′×÷±≈≤≥≠∞★↓→✓✔✗✘♠♥♦♣↔⇒ΔΣςο", _SIGNS.split(), strict=True)) | {  # noqa: RUF001
    letter: f"\\{name}"
    for letter, name in zip("αβγδεζηθικλμνξπρστυφχψω", _GREEK.split(), strict=True)
}
# pdflatex has these only in the encoding T1, which needs no package. Two braces keep BibTeX off.
_IN_T1 = "guillemotleft guillemotright guilsinglleft guilsinglright quotedblbase quotesinglbase"
_IN_T1 += " DH dh TH th DJ dj NG ng k{A} k{a} k{E} k{e} k{I} k{i} k{O} k{o} k{U} k{u}"
_SPELT = (
    _MARKS
    | {sign: f"${name}$" for sign, name in _IN_MATHS.items()}
    | {
        sign: r"{{\fontencoding{T1}\selectfont" + f"\\{name}}}}}"
        for sign, name in zip("«»‹›„‚ÐðÞþĐđŊŋĄąĘęĮįǪǫŲų", _IN_T1.split(), strict=True)  # noqa: RUF001
    }
    | {"\N{NO-BREAK SPACE}": "~", "\N{MODIFIER LETTER APOSTROPHE}": "'"}
)
_KNOWN = re.compile("[ -~¡-ĥĨ-ķĹ-ľŁ-ňŌ-ťŨ-žȘ-ț‐-‖‘’“”†‡•…‰€™←↑⁻⁰⁴-⁹₀-₉]")  # noqa: RUF001
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_FRACTION = re.compile(r"(?<![\w/.^])(-?)(\d+)/(\d+)(?![\w/]|\.\d)")


def text(words: str) -> str:
    r"""Anyone's words, to be printed as they are. Another alphabet is left to the reader's TeX.

    >>> print(text("50% of $x_1 ≈ 10⁻⁷"))
    50\% of \$x\_1 $\approx$ 10$^{-7}$
    """
    spelt = "".join(map(_character, normalize("NFC", re.sub(r"[\x00-\x20]+", " ", words))))
    spelt = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"$^{{{_plain(power[0])}}}$", spelt)
    return re.sub("[₀-₉]+", lambda index: f"$_{{{_plain(index[0])}}}$", spelt)


def _character(sign: str) -> str:
    r"""As pdflatex can print it. A sign or a Latin letter that it lacks is given by its name.

    >>> print(*map(_character, "ệ⚄ħя"))
    \^{\d{e}} {[}die face-5] {[}h with stroke] я
    """
    if sign in _SPELT or _KNOWN.match(sign):
        return _SPELT.get(sign, sign)
    letter, *marks = list(normalize("NFD", sign))
    if marks and letter in _IN_MATHS and letter.isalpha():
        return _SPELT[letter]
    if marks and letter.isascii() and letter.isalpha() and set(marks) <= _ACCENTS.keys():
        return reduce(lambda inner, mark: f"\\{_ACCENTS[mark]}{{{inner}}}", marks, letter)
    if (plain := normalize("NFKC", sign)) != sign:
        return "".join(map(_character, plain))
    called = name_of(sign, "")
    if category(sign)[0] == "C" or called.startswith(("VARIATION", "COMBINING")):
        return ""
    if category(sign)[0] in "LM" and not called.startswith(("LATIN", "MODIFIER")):
        return sign
    return f"{{[}}{re.sub('LATIN (SMALL|CAPITAL) LETTER ', '', called).lower()}]"


def label(words: str) -> str:
    """A heading. Straight after the row above, a [ or a * would be taken as part of its end."""
    return re.sub(r"^[\[*]", r"{\g<0>}", text(words.strip()))


def entry(words: str) -> str:
    r"""A cell, with any fraction in it set as one.

    >>> print(entry("66.67% (2/3)"), entry("·"))
    66.67\% ($\frac{2}{3}$) 0
    """
    return "0" if words == ZERO else _FRACTION.sub(r"$\1\\frac{\2}{\3}$", label(words))


def cells(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """A table's first row and first column are its labels."""
    headings, *body = rows
    return [[*map(label, headings)], *([label(name), *map(entry, rest)] for name, *rest in body)]


def table(rows: Sequence[Sequence[str]]) -> str:
    return tabular(cells(rows), rows)


def tabular(spelt: Sequence[Sequence[str]], words: Sequence[Sequence[str]]) -> str:
    """Cells that are LaTeX already. Their `words` say which columns must wrap."""
    wraps = [any(len(c) > LONG and " " in c for c in column) for column in zip(*words, strict=True)]
    wrapped = f"p{{{ROOM_FOR_WORDS / max(1, sum(wraps)):.2f}\\linewidth}}"
    first, *rest = (wrapped if wrap else "r" if n else "l" for n, wrap in enumerate(wraps))
    headings, *body = (f"{' & '.join(row)} \\\\" for row in spelt)
    lines = [
        r"{\renewcommand{\arraystretch}{1.3}",  # room for fractions
        f"\\begin{{tabular}}{{{first}|{''.join(rest)}}}",
        f"{headings} \\hline",
        *body,
        r"\end{tabular}}",
    ]
    return "\n".join(lines)


def offered(source: str) -> str:
    """The HTML that offers some LaTeX to be copied. `cells/result.js` makes the same."""
    code = escape(source, quote=False).replace("\n", "&#10;")  # Markdown must see one line
    return (
        '<details class="db-latex db-copyable"><summary>LaTeX</summary>'
        f'<code class="db-to-copy" tabindex="0">{code}</code>'
        '<p class="db-buttons"><button type="button" class="db-copy">Copy the LaTeX</button> '
        '<span class="db-copied" role="status"></span></p></details>'
    )


def _plain(digits: str) -> str:
    return normalize("NFKC", digits).replace("\N{MINUS SIGN}", "-")
