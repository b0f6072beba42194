"""Random lines from a whole weekend: several referees, strangers, scenes, poisons, a plot and nights."""

CAST = """
add Guy weapon=rapier technique=3 side=Crown
add Odile weapon=rapier technique=2
add Anna npc=yes
learn 1,2,3 "Bind Wounds" 3m
learn 1,2,3 Cauterise 30s
cue Toast
cue Poison 2w after Toast
cue Ambush at 15:00
"""
LINES = [
    *["hit {who} 2la {when} {via}"] * 3,
    *["hit {who} 3b {when} {via}", "hit {who} 5ra {when} {via}", "hit {who} 2 {via}", "down {who} {when} {via}"],
    *["bind {who} {when} {via}", "bind {who} by {other} {when} {via}", "cauterise {who} {when} {via}"],
    *["heal {who} 3", "spare {who}", "dead {who}", "recover {who}", "duel 1 vs 2", "touch {who} 2la {via}"],
    *["doubt 1 same", "doubt 1 separate", "doubt 2 same", "doubt 1 lift"],
    *["provisional 4 2la {when} {via}", "provisional 4 3b {via}", "merge 4 into {who}", "merge 4 into {who}"],
    *["undo", "undo", "redo", "void {entry}", "retime {entry} -5", "reassign {entry} to {other}"],
    *["halt {when}", "go {when}", "go", "halt -3..-1", "advance 1d", "advance 1d", "advance 2m"],
    *["wait 20s", "wait 1m", "wait 4m", "wait 12m", "wait 4h", "event start with *", "overrule event end xp=1"],
    *["scene Ford {who} {when}", "scene Gate {who},{other}", "scene none {who}", "scene close Gate"],
    *["halt Ford {when}", "go Ford {when}", "halt Gate -4..-1", "halt Gate for rain", "go Gate"],
    *["timer Fuse 3d scene=Ford", "amend halt {entry} scene=Gate", "amend scene {entry} Ford"],
    *["afflict {who} Rot after 2m every 5m harm=1 lasts 12m {when}", "afflict {who} Rot after 2d every 1d harm=1"],
    *["dispel {who} Rot", "respawn 3 {when}", "crew assign 3 to Bob", "plan walk 1m between Ford Gate"],
    *["night hp=1 drive=all", "morning", "fire Toast {when}", "unfire Toast", "delay Poison 5m"],
]
QUERIES = ["cast", "doubts", "scenes", "cues", "crew", "urgent", "timers"]


def weekend_line(dice, play):
    last = play.session.history.last_entry
    return dice.choice(LINES).format(
        who=dice.choice("123"),
        other=dice.choice("123"),
        when=dice.choice(["", "", "-30s", "-3", "-12"]),
        via=dice.choice(["", "via Kit", "via Sam"]),
        entry=f"e{dice.randint(max(1, last - 12), last)}",
    )


def answers(play):
    return {query: (play.do(f"show {query}"), play.show(query)) for query in QUERIES}
