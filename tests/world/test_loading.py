import pytest

from gm_companion.world.gazetteer import Gazetteer
from gm_companion.world.loading import WorldError, read_entries

FORD = '[ford]\nkind = "site"\nname = "The Old Ford"\naliases = ["Crossing"]\ntext = "Shallow."\n'
MILL = '[mill]\nkind = "site"\nname = "Mill"\n'


def test_a_cross_link_may_be_an_id_a_name_or_an_alias(tmp_path):
    (tmp_path / "a.toml").write_text(FORD + MILL + 'text = "[[ford|it]], [[old ford]], [[Crossing]]"')
    world = Gazetteer(read_entries(tmp_path))
    assert world.entries["mill"].text == "[[ford|it]], [[ford|old ford]], [[ford|Crossing]]"
    assert list(world.touching("ford")) == [("Mentioned in", world.entries["mill"], None)]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (MILL + 'text = "[[weir]]"', r"\[mill\].*weir.*leads nowhere"),
        (MILL + 'text = ""\nborders = ["weir"]', r"\[mill\].*weir.*leads nowhere"),
        (MILL + 'text = ""\nborder = ["ford"]', r"b.toml, \[mill\].*border"),
        (MILL + 'text = ""\nborders = "ford"', r"b.toml, \[mill\].*array"),
        (MILL + 'text = ""\ntables = ["tides"]', "no table called “tides”"),
        (MILL.replace("site", "shed") + 'text = ""', "no kind called “shed”"),
        (MILL, "text"),
        (FORD, "used twice"),
        ("[mill", "b.toml"),
    ],
)
def test_faulty_data_is_named(tmp_path, fault, message):
    (tmp_path / "a.toml").write_text(FORD)
    (tmp_path / "b.toml").write_text(fault)
    with pytest.raises(WorldError, match=message):
        read_entries(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(WorldError, match="no entries"):
        read_entries(tmp_path / "gone")
