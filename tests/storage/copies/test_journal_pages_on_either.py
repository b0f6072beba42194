"""Today's journal page, begun on each of two laptops."""

from tests.storage.copies.laptops import part


def test_it_is_one_page_with_a_clash_that_keeps_both_texts(a, b):
    part(a, b, "add Guy", "journal write At the ford.", "journal write At the mill.")
    [page] = a.show("journal")["pages"]
    assert (page["secret"], len(a.clashes)) == (True, 1)
    assert "At the ford." in str(a.clashes) and "At the mill." in str(a.clashes)
