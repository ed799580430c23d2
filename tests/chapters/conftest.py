"""Ways to check the facts in a sentence, and leave its wording free."""

import re

import pytest

NUMBER = r"[−+]?\d+(?:[.,+/]\d+)*%?"  # a move, such as 2+3, is one too


@pytest.fixture(scope="session")
def mentions():
    """Whether a text has these words and numbers in this order, each of them whole."""

    def check(text, *facts):
        whole = (rf"(?<![\w.+−]){re.escape(str(fact))}(?![\w%]|[.,+/]\d)" for fact in facts)
        return bool(re.search(".*".join(whole), " ".join(text.split()), re.IGNORECASE))

    return check


@pytest.fixture(scope="session")
def has_numbers():
    """Whether the numbers in a text are these, in this order, and no others."""

    def check(text, *numbers):
        return re.findall(NUMBER, text) == [str(number) for number in numbers]

    return check
