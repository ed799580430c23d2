"""Tables and matrices as LaTeX."""

from hypothesis import given
from hypothesis import strategies as st

from dicebook import latex as by_hand
from dicebook.publish import latex

cells = st.text("ab 1/2%_$&\\[*·→\n", max_size=8) | st.just("many words " * 5)


@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), min_size=2, max_size=4)
    )
)
def test_the_browser_writes_the_table_that_pandas_does(rows):
    assert by_hand.table(rows) == latex.table(rows)


def test_labels_stay_text_and_entries_become_fractions():
    rows = [["from", "1/2 way", "$_"], ["[a]", "1/3", "·"], ["5%", "1", "-2/3"]]
    assert latex.table(rows).splitlines()[2:5] == [
        r"from & 1/2 way & \$\_ \\ \hline",
        r"{[}a] & $\frac{1}{3}$ & 0 \\",
        r"5\% & 1 & $-\frac{2}{3}$ \\",
    ]
    assert r"\frac{1}{3} & 0\\1 & - \frac{2}{3}" in latex.matrix(rows)
    assert latex.matrix([["", "Share"], ["a", "50% (1/2)"]]) == ""
