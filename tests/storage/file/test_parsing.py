from concurrent.futures import ThreadPoolExecutor

import pytest

from gm_companion.storage.file.parsing import parsed


@pytest.mark.parametrize(
    "odd",
    ['x = """\n[[characters]]\n"""\n', "[[facts]]\n[characters.own]\nx = 1\n", "[[Characters]]\n", "x = [\n[[1]]\n]\n"],
)
def test_parsing_in_the_background_gives_what_parsing_whole_does(odd):
    block = f'[[characters]]\nname = "{"x" * 6000}"\n'
    for place in range(4):
        text = "format = 1\n" + block * (place + 1) + odd + block * 3
        with ThreadPoolExecutor() as background:
            assert background.submit(parsed, "x", text).result() == parsed("x", text)
