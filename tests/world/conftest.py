import pytest

from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import Reader
from gm_companion.world.plain_text import article_text


@pytest.fixture
def as_text():
    """A shipped entry, by id, as the command line prints it."""
    reader = Reader(Campaign.of([Title("Zenda")]))
    return lambda id_: article_text(reader.article(reader.world.entries[id_]))
