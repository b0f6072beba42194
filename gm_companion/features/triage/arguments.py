"""The arguments of `plan walk`."""

from collections.abc import Iterable
from typing import Any, Literal

from gm_companion.campaign.tables.scenes import Scene
from gm_companion.campaign.tables.triage import LONGEST_WALK
from gm_companion.features.clock.scenes.arguments import SceneName
from gm_companion.language.grammar import Argument, Missing, Reading
from gm_companion.language.kinds.arguments import Duration, shaped
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.time_grades import spoken

USUAL: Literal["usual"] = "usual"


class WalkTime(Duration):
    """A short duration, which may be none at all; or USUAL."""

    def read(self, reading: Reading) -> Any:
        words = reading.words
        alone = words.left[0].keyword if len(words.left) == 1 else ""
        if alone in ("0", "0s", "none"):
            words.take()
            return 0
        if alone == USUAL:
            words.take()
            return USUAL
        return self.accept(reading, super().read(reading))

    def accept(self, reading: Reading, value: Any) -> Any:
        if value in (0, USUAL):
            return value
        seconds = super().accept(reading, value)
        if seconds > LONGEST_WALK:
            raise Refusal(f"A walk can take at most {spoken(LONGEST_WALK)}, not {spoken(seconds)}.")
        return seconds

    def spell(self, reading: Reading, value: Any) -> str:
        if value == USUAL:
            return USUAL
        return super().spell(reading, value) or "none"


class TwoScenes(Argument):
    """`Gate Ford`, or `Gate and Ford`."""

    name = "SCENE SCENE"
    _scene = SceneName()

    def read(self, reading: Reading) -> tuple[Scene, Scene]:
        words = reading.words
        reading.needed = 1
        one = self._scene.read(reading)
        if words and words.left[0].keyword == "and":
            words.take()
        if not words:
            raise Missing(self._scene)
        reading.needed = 0
        return self.accept(reading, (one, self._scene.read(reading)))

    def accept(self, reading: Reading, value: tuple[Scene, Scene]) -> tuple[Scene, Scene]:
        one, other = (self._scene.accept(reading, each) for each in shaped(value, tuple[Any, Any], self.name))
        if one == other:
            raise Refusal(f"Give two different scenes. Within {one.name}, a medic takes the usual walk.")
        return one, other

    def spell(self, reading: Reading, value: tuple[Scene, Scene]) -> str:
        return " ".join(self._scene.spell(reading, scene) for scene in value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self._scene.suggest(reading)
