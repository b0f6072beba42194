"""Play that leaves a record in every table that has come since the first release, but for clashes and sealing."""

SCRIPT = """
add Guy xp=30 magic=7 notes="Owes the Duke" homeland=Ruritania faction="The Brotherhood"
add Medic
learn Medic "Bind Wounds" 3m
catalogue skill Acrobatics dexterity=6
ability "Witch Light" 30s spell "Hedge Magic"=2 lasts=10m
skill Guy "Hedge Magic" 2
buy Guy "Witch Light"
trade Guy endurance reason
template Guy "Town Guard"
world add place "Old Mill" part-of=Ruritania
world write "Old Mill" GM: [[Guy]] has the key.
event start Midwinter with Guy
checkin Medic
give Guy 2 marks for lodging
pay Guy 1 mark to Medic
use Guy "Witch Light"
wait 1m
dispel Guy "Witch Light"
hit Guy 2b
plan walk 30s
wait 20m
event end xp=3
buy Guy strength
recover Guy
work Guy "Ride to Strelsau" 1d
advance 2d
"""
