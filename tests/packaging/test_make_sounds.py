import struct
import wave

import pytest

from gm_companion.resources import resource_path


def levels(path):
    with wave.open(str(path)) as file:
        return struct.unpack(f"={file.getnframes()}h", file.readframes(file.getnframes()))


def test_the_shipped_sounds_are_what_the_script_makes(script, tmp_path):
    module = script("make_sounds")
    for name, samples in module.sounds().items():
        module.write(tmp_path / "made.wav", samples)
        shipped = levels(resource_path("sounds", f"{name}.wav"))
        assert levels(tmp_path / "made.wav")[::10] == pytest.approx(shipped[::10], abs=1)
        assert 30_000 < max(map(abs, shipped)) < 32_767
