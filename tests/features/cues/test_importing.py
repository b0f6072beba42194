from datetime import date, datetime, time

import pytest
from openpyxl import Workbook, load_workbook

from tests.play import Having

WEEKEND = """Midwinter at Zenda: plot,,,,,
#,Day,Start time,End time,Encounter,Crew needed,GM notes,After
1,Friday,19:30,20:00,Arrival,Kit,The host is false,
2,,23:30,,Ghost,"Sam, Jo",,
3,,00:30,,Raid,,,
4,Sat,9:00,,Breakfast,,,
5,,,,Poison,,,20m after Breakfast
6,Sun,9:00,,Breakfast,,,
,Total,,,,,,
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text, encoding="utf-8"):
    with open("plot.csv", "w", encoding=encoding) as file:
        file.write(text)


def whens(play, file="plot.csv"):
    data = play.ask(f"import cues {file} preview")
    assert data["faults"] == []
    return {cue["name"]: cue["when"] for cue in data["cues"]}


def test_a_weekend_as_people_write_one(play):
    write(WEEKEND)
    assert whens(play) == {
        "Arrival": "Friday, 19:30",
        "Ghost": "Friday, 23:30",
        "Raid": "Saturday, 00:30",
        "Breakfast": "Saturday, 09:00",
        "Poison": "20 minutes after Breakfast",
        "Breakfast (Sunday)": "Sunday, 09:00",
    }
    assert play.show("cues")["cues"] == []
    assert "Columns not read: # and End time." in play.do("import cues plot.csv")
    play.reopen("2027-06-04T17:00:00")
    play.do("event start")
    assert play.show("cue Raid")["time"] == "2027-06-05T00:30:00+01:00"
    assert play.show("cue Arrival") == Having(crew="Kit", notes="GM: The host is false")


@pytest.mark.parametrize(
    ("day", "time", "when"),
    [
        ("2", "2.30pm", "Day 2, 14:30"),
        ("Day 2 (Sat)", "1430", "Day 2, 14:30"),
        ("", "Sat 14:30-15:00", "Saturday, 14:30"),
        ("", "~14h30", "Day 1, 14:30"),
        ("Sat night", "2-3pm", "Saturday, 14:00"),
        ("Sat", "midnight", "Sunday, 00:00"),
        ("Sat", "25:30", "Sunday, 01:30"),
        ("Sat", "12 noon", "Saturday, 12:00"),
        ("15/05/2027", "2:30:00 PM", "Sat 15 May, 14:30"),
        ("5/15/27", "noon", "Sat 15 May, 12:00"),
        ("Sat 05/06/2027", "14:30", "Sat 5 Jun, 14:30"),
        ("05.06.2027", "14.30", "Sat 5 Jun, 14:30"),
        ("Saturday, June 5th, 2027", "14:30", "Sat 5 Jun, 14:30"),
        ("5-Jun", "14:30", "Sat 5 Jun, 14:30"),
        ("46543", "0.604166667", "Sat 5 Jun, 14:30"),
        ("2027-06-05T14:30:00", "", "Sat 5 Jun, 14:30"),
        ("Sat", "TBC", "when you say"),
        ("Sat", "Dusk", "when you say"),
        ("", "+15m", "15 minutes after Toast"),
        ("", "half an hour after toast", "30 minutes after Toast"),
    ],
)
def test_days_and_times(play, day, time, when):
    write(f'What;Date;When\nToast;;\nDuel;"{day}";"{time}"\n')
    assert whens(play)["Duel"] == when


def test_excels_own_times_and_a_sheet_for_each_day(play):
    book = Workbook()
    book.active.title = "Budget"
    book.active.append(["Item", "Cost"])
    for title, rows in {
        "Saturday": [[time(14, 30), "Duel"], [16.3, "Tea"], [0.75, "Feast"], ["Sunday"], [time(2, 0), "Raid"]],
        "Day 3": [[time(9, 0), "Mass"], [datetime(2027, 6, 7, 10, 0), "Parting"], [date(2027, 6, 8), "Ghost"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in [["Time", "Cue"], *rows]:
            sheet.append(row)
    book.save("plot.xlsx")
    assert whens(play, "plot.xlsx") == {
        "Duel": "Saturday, 14:30",
        "Tea": "Saturday, 16:30",
        "Feast": "Saturday, 18:00",
        "Raid": "Sunday, 02:00",
        "Mass": "Day 3, 09:00",
        "Parting": "Mon 7 Jun, 10:00",
        "Ghost": "Tue 8 Jun, 00:00",
    }


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Duel,Sat,2:30,", "Row 3: 2:30 could be morning or afternoon"),
        ("Duel,Sat,14:75,", "Row 3: “14:75” is not a time"),
        ("Duel,Caturday,14:30,", "Row 3: “Caturday” is not a day"),
        ("Duel,05/06/2027,14:30,", "could be 5 June or 6 May"),
        ("Duel,Sun 5 June 2027,14:30,", "is a Saturday, and not a Sunday"),
        ("Duel,,,Toastt", "Row 3: There is no cue “Toastt” to follow. Did you mean Toast?"),
        ("Duel,,,5m after Duel", "Row 3: That makes a circle"),
        (",,,Toast", "Row 3: It has no name"),
        ("Duel,Sat,#REF!,", "Row 3: Column C holds #REF!"),
        ("Duel, at dawn,Sat,14:30,Toast", "Row 3: It has more cells than there are headings"),
    ],
)
def test_a_bad_row_is_named_and_stops_it_all(play, row, fault):
    write(f"Cue,Day,Time,After\nToast,Sat,11:00,\n{row}\n")
    assert fault in play.refused("import cues plot.csv").message


def test_the_gm_can_say_how_it_is_read(play):
    write("Uhr,Was,Date\n14:30,Jiří,05/06/2027\n", "cp1250")
    line = "plot.csv columns=A:time,Was:name dates=mdy"
    assert "encoding=cp1250 (Jiří)" in play.do(f"import cues {line} preview")
    assert whens(play, f"{line} encoding=cp1250") == {"Jiří": "Thu 6 May, 14:30"}


def test_importing_again_updates_and_keeps_what_was_done_here(play):
    write("Cue,Time,Crew\nToast,14:30,Kit\nDuel,15:00,Sam\nFeast,18:00,\n")
    play.do("event start", "import cues plot.csv", "fire Toast", "delay Duel 10m", "set cue Duel name=Affray")
    play.do("set cue Feast crew=Jo")
    write("Cue,Time,Crew\nToast,14:30,Kit\nDuel,15:00,Al\nFeast,19:00,\nBall,21:00,\n")
    assert play.ask("import cues plot.csv") == Having(added=1, updated=2, unchanged=1)
    cues = [(cue["name"], cue["left"], cue["crew"]) for cue in play.show("cues")["cues"]]
    assert cues == [("Toast", 0, "Kit"), ("Affray", 4200, "Al"), ("Feast", 18_000, "Jo"), ("Ball", 25_200, "")]


def test_what_was_fired_at_the_last_event_comes_again(play):
    write("Cue,Time\nFeast,18:00\n")
    play.do("event start", "import cues plot.csv", "fire Feast", "event end", "import cues plot.csv")
    assert play.show("cue Feast") == Having(state="waiting")


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_an_export_imports_back_equal(play, file):
    play.do('cue "=Toast + 1" at day 2 09:30 place=Hall crew="Kit, Sam" notes="-Bring wine" links="Strelsau; Zenda"')
    play.do("cue Mass at event sun 10:30am", "cue Ball at 2027-06-05 21:00", 'cue "Life after death"')
    play.do('cue Poison 90m after "=Toast + 1" command="17 3b"', "cue Song after Life", f"export cues {file}")
    before = play.show("cues")
    assert play.ask(f"import cues {file}") == Having(unchanged=6)
    play.do('remove cue "=Toast + 1",Mass,Ball,Life,Poison,Song', f"import cues {file}")
    assert play.show("cues") == before


def test_an_exported_workbook_is_titled_for_what_it_holds(play):
    play.do("export cues plot.xlsx")
    assert load_workbook("plot.xlsx").sheetnames == ["Running order"]
