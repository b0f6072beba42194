"""A day's saves must not leave the parsed file, or old states, in memory."""

import gc
from collections import Counter

from gm_companion.campaign.state import Campaign
from gm_companion.storage.file.blocks import Statement
from gm_companion.storage.file.reader import Reader, Source
from tests.play import Play


def alive(*kinds):
    gc.collect()
    return Counter(type(each) for each in gc.get_objects() if type(each) in kinds)


def test_a_save_lets_go_of_the_parsed_file(tmp_path):
    before = alive(Reader, Source, Statement)
    with Play(tmp_path) as play:
        play.do("add Guard x20", *(f"hit {number} 1b" for number in range(1, 21)))
        play.reopen()
        play.do("set 3 place=ford", "void e5", "back up")
        assert "ford" in play.path.read_text("utf-8")
        assert not alive(Reader, Source, Statement) - before


def test_calls_leave_no_old_states_behind(play):
    def play_a_while():
        for number in range(1, 21):
            play.do(f"hit {number} 1b", "wait 2m", f"heal {number} 1")
        play.do("back up")
        return alive(Campaign)

    play.do("add Guard x20")
    first = play_a_while()
    assert not play_a_while() - first
