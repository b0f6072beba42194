"""A campaign that was stored with doubts of every kind."""

from tests.storage.released import kept


def test_it_opens_whole_and_its_doubts_can_be_settled(tmp_path):
    (tmp_path / "kept").mkdir()
    with kept("doubts", tmp_path / "kept", "2027-05-01T14:10:00") as play:
        assert play.session.notices() == []
        assert [doubt["kind"] for doubt in play.show("doubts")["doubts"]] == ["wound", "aid", "details", "death"]
        assert play.cast("hp") == [3, -1, 1]
        play.do("doubt 1 separate", "doubt 1 separate", "doubt 1 same", "doubt 1 lift")
        assert (play.cast("hp"), play.show("Anna")["status"]) == ([2, 0, 1], "standing")
