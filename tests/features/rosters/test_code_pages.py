import pytest

from tests.features.rosters.files import csv_file
from tests.play import Having


@pytest.fixture(autouse=True)
def western_computer(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")


def test_the_code_page_that_was_assumed_is_named_with_its_result_and_the_others(play):
    file = csv_file("Character;Allergies\nJiří;ořechy\nMichał;\nGuy;", encoding="cp1250")
    for line in (f"import {file} preview", f"import {file}"):
        said = play.do(line)
        assert "read as Western European (cp1252): Jiøí and Micha³." in said and "encoding=cp1250 (Jiří)" in said
        assert "echy" not in said
    play.do("undo")
    assert play.ask(f"import {file} encoding=Windows-1250")["encoding"] == Having(name="cp1250", assumed=False)
    assert play.cast("name") == ["Jiří", "Michał", "Guy"]


@pytest.mark.parametrize(("page", "name"), [("cp1253", "Νίκος"), ("cp932", "ソフィア"), ("utf-16-le", "Zoé")])
def test_any_encoding_can_be_named(play, page, name):
    file = csv_file(f"Name\n{name}", encoding=page)
    play.do(f"import {file} encoding={page}")
    assert play.cast("name") == [name]


@pytest.mark.parametrize("page", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_remark(play, page):
    assert play.do("import " + csv_file("Name\nJiří", encoding=page)) == "cast.csv: 1 new. New: 1 Jiří."


def test_letters_that_cannot_be_read_are_refused_with_the_code_pages_to_try(play):
    assert "encoding=cp1250" in play.refused("import " + csv_file("Name\nŠťastný", encoding="cp1250")).message


@pytest.mark.parametrize(
    ("name", "cause"),
    [("utf-8", "can't be read as utf-8"), ("klingon", "no encoding “klingon”"), ("base64", "no encoding “base64”")],
)
def test_a_named_encoding_has_no_fallback(play, name, cause):
    file = csv_file("Name\nZoé", encoding="cp1252")
    assert cause in play.refused(f"import {file} encoding={name}").message
