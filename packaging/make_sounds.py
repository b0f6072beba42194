"""Write the alarms into resources/sounds: `python packaging/make_sounds.py`.

Laptop speakers give little below 500 Hz, and the ear is keenest from 1 to 4 kHz, so that is where these lie.
They differ in length, rhythm and direction as well as pitch, since wind and distance blur pitch first.
"""

import math
import struct
import wave
from pathlib import Path

RATE = 22_050
FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sounds"

# Partials, as a multiple of the pitch and a strength.
Voice = tuple[tuple[float, float], ...]
CHIME: Voice = ((1, 1), (2, 0.35))
BUZZER: Voice = ((1, 1), (2, 0.3), (3, 0.33))
BELL: Voice = ((1, 0.7), (2, 1), (2.4, 0.8), (3, 0.5), (4.07, 0.5))


def note(voice: Voice, pitch: float, seconds: float, fade: float = 0, slide: float = 1) -> list[float]:
    """Over its length it dies away by e to the `fade`, and its pitch is multiplied by `slide`."""
    length = round(seconds * RATE)
    phase = 0.0
    samples = []
    for at in range(length):
        phase += math.tau * pitch * slide ** (at / length) / RATE
        edge = min(1, at / 100, (length - 1 - at) / 300)  # Without soft edges a speaker clicks.
        sound = sum(strength * math.sin(phase * multiple) for multiple, strength in voice)
        samples.append(edge * math.exp(-fade * at / length) * sound)
    return samples


def rest(seconds: float) -> list[float]:
    return [0.0] * round(seconds * RATE)


def sounds() -> dict[str, list[float]]:
    burst = (note(BUZZER, 2350, 0.09) + note(BUZZER, 1760, 0.09)) * 3
    tolls = [sample for pitch in (880, 740, 587) for sample in note(BELL, pitch, 0.7, fade=1.8)]
    return {
        "warning": note(CHIME, 1320, 0.16) + rest(0.06) + note(CHIME, 1760, 0.4, fade=2),  # Two notes, rising.
        "alarm": (burst + rest(0.16)) * 3,  # Three quick warbles.
        "death": tolls + note(BUZZER, 1600, 1.5, fade=0.6, slide=0.3),  # Three falling bells, and a long wail down.
    }


def write(path: Path, samples: list[float]) -> None:
    """As loud as it can be without clipping, after a moment of silence for a sleeping amplifier to wake in."""
    peak = max(map(abs, samples))
    levels = [round(31_000 * math.tanh(1.5 * each / peak) / math.tanh(1.5)) for each in rest(0.1) + samples + rest(0.1)]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"={len(levels)}h", *levels))


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, samples in sounds().items():
        write(FOLDER / f"{name}.wav", samples)
        print(f"{name}.wav")
