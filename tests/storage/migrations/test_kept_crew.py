"""The kept file with afflictions, a wave and its crew."""

from tests.play import Having
from tests.storage.released import kept


def test_it_opens_whole(tmp_path):
    with kept("crew", tmp_path, "2027-05-01T14:10:00") as play:
        assert play.session.notices() == []
        assert play.show("Guy") == Having(hp=2, death_in=13 * 60)
        assert play.show("Odile")["afflictions"] == [Having(name="Wasting", every=86400, entry="e3")]
        assert play.wounds("Odile", "cause") == ["Wasting"] * 3
        assert play.show("Bandit 1") == Having(hp=3, extra=True, player="Bob")
        assert play.show("crew")["free"] == ["Sue"]
