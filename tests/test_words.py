import numpy as np
import pytest

from course_lib.words import as_typed, listed


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ("", ""),
        ("a", "a"),
        ("ab", "a and b"),
        ("abc", "a, b and c"),
        ("abcd", "a, b, c and 1 more"),
        (range(2003), "0, 1, 2 and 2,000 more"),
    ],
)
def test_a_list_reads_as_a_sentence(items, words):
    assert listed(iter(items), most=3) == words


def test_values_are_shown_as_they_are_typed():
    values = [np.int64(3), np.str_("it's"), "", None]
    assert listed(values, show=as_typed) == """3, "it's", '' and None"""
