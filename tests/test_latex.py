"""Tables and matrices as LaTeX."""

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from dicebook import latex
from dicebook.publish.latex import matrix

cells = st.text("ab 1/2%_$&\\[*·→\n", max_size=8) | st.just("many words " * 5)


@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), min_size=2, max_size=4)
    )
)
def test_a_table_has_the_rows_that_pandas_would_write(rows):
    style = pd.DataFrame(latex.cells(rows)).style.hide(axis="index").hide(axis="columns")
    _, _, *ours = latex.table(rows).splitlines()
    _, headings, *theirs = style.to_latex().splitlines()
    assert ours == [rf"{headings} \hline", *theirs[:-1], theirs[-1] + "}"]


def test_labels_stay_text_and_entries_become_fractions():
    rows = [["from", "1/2 way", "$_"], ["[a]", "1/3", "·"], ["5%", "1", "-2/3"]]
    assert latex.table(rows).splitlines()[2:5] == [
        r"from & 1/2 way & \$\_ \\ \hline",
        r"{[}a] & $\frac{1}{3}$ & 0 \\",
        r"5\% & 1 & $-\frac{2}{3}$ \\",
    ]
    assert r"\frac{1}{3} & 0\\1 & - \frac{2}{3}" in matrix(rows)
    assert matrix([["", "Share"], ["a", "50% (1/2)"]]) == ""
