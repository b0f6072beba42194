import pytest

CAST = """
add "Sister Anna" number=1 player="Beth Clarke"
add Bruno number=2 race=half-horse
add Guy number=7
add Lothar number=14
add "Odile de Mauban" number=17 race=satyr player="Priya Shah"
add Nikolai number=18
add Séverine number=21
add "Will Scarlet" number=22
add "Rose Thorn" number=23
add "Rose Ashby" number=24
add Planchet number=29
add Ruffian x3 npc=yes
learn 1 "Bind Wounds" 3m
learn 1 Cauterise 1m
learn 2 "Bind Wounds" 3m
learn 7 Dodge 10m reaction
learn 7 "Reload Flintlock" 30s
tie 23 Ruritania 3
wait 20m
scene Ford 29
timer Fuse 5m
spend 21 drive
hit 24 1la 2rl -2
bind 24 by 2
hit 14 5ra -1
hit 23 2b -3
"""


@pytest.fixture
def field(play):
    """At 14:20. 14 is bleeding, 2 is binding 24, and the latest entry is 23's Double."""
    play.do(CAST)
    return play
