"""A campaign adds words of its own."""

import pytest

from tests.play import Having


def test_a_word_stands_for_other_words_a_character_or_a_place(field):
    field.do("word stinger a double", 'word "the Countess" 17', "word trebuchet place", "word flipper left arm")
    field.reopen()
    field.do("The Countess took a stinger to the flipper by the trebuchet")
    assert field.show("17") == Having(place="by the trebuchet", wounds=[Having(grade=2, location="left-arm")])


def test_a_word_can_be_changed_removed_and_brought_back(field):
    field.do("word stinger double", "word Stinger triple")
    assert field.show("words")["words"] == [{"word": "Stinger", "means": "triple"}]
    field.do("unword stinger")
    assert "stinger" in field.refused("17 stinger arm").message
    field.do("undo", "17 stinger arm")
    assert field.wounds("17", "grade") == [3]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("word not double", "has a meaning"),
        ("word Odile 18", "name of a character"),
        ("word 17 double", "starts with a letter"),
        ("word stinger zinger", "“zinger” is not a word"),
        ("unword stinger", "not one of"),
    ],
)
def test_a_word_that_would_mislead_or_mean_nothing_is_refused(field, line, reason):
    assert reason in field.refused(line).message


def test_words_can_be_typed_into_the_file_but_cannot_hide_a_negation(field):
    field.close()
    with field.path.open("a", encoding="utf-8") as file:
        file.write('\n[[words]]\nid = "a"\nname = "stinger"\nmeans = "double"\n')
        file.write('\n[[words]]\nid = "b"\nname = "never"\nmeans = "just"\n')
    field.reopen()
    field.refused("17 never took a stinger")
    field.do("17 took a stinger")
    assert field.wounds("17", "grade") == [2]
