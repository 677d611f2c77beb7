"""House sheets, in and out."""

import csv
import io

import openpyxl
import pytest

from processor import rosters
from processor.errors import Faults, UserError

CLEAN = """\
house,region,rank,wealth,trophies,unit,type,fighting,marksmanship,equestrian,tactics,awareness,stealth,stewardship,armor,health,equipment,status
Swann,Stormlands,major,3,2,Honor Guard,Infantry,4,0,0,2,0,0,0,improved,6,"plate, halberds",active
Swann,Stormlands,major,3,2,Élan,Mounted,0,0,2,2,0,0,0,standard,2,,active
Caron,Iron Islands,minor,1,0,Reavers,Ships,2,0,0,2,0,0,0,standard,2,,destroyed
"""
TYPED = """\
Houses of the Marches;;
;;
House Name;Region;Rank;Wealth;Trophies;Unit Name;TYPE;Fighting;Equestrian;Tactics;Armour;Equipment;Status;Notes
House Swann;the Stormlands;Major House;3,0;2;Honor Guard;;+4;-;+2;Yes;plate, halberds;;ours
;;;;;Élan;Cavalry;;+2;+2;;;Alive;

Caron;iron isles;Minor;;;Reavers;ship;2;;2;no;;Dead;
"""


@pytest.fixture
def realm(club):
    club.found(rules="houses", staff=("Gwen", "Ana"))
    return club


def bring(club, content, name="sheet.csv", who=None, commit=True):
    (club.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with club.home.match("north", commit=commit) as match:
        return rosters.import_from(match, club.path / name, who and match.person_named(who))


def exported(club):
    return club.look(lambda match: rosters.export(match)).decode("utf-8-sig").replace("\r\n", "\n")


def workbook(**tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    for title, text in tabs.items():
        tab = book.create_sheet(title)
        for row in csv.reader(text.splitlines()):
            tab.append([float(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        TYPED,
        TYPED.replace("\n", "\r\n").encode("cp1252"),
        TYPED.replace(";", "\t").encode("utf-16"),
        f"sep=,\n{CLEAN}".encode("utf-8-sig"),
        workbook(Realm=f"The Marches\n\n{CLEAN}"),
        workbook(Swann="\n".join(CLEAN.splitlines()[:3]), Caron="\n".join(CLEAN.splitlines()[::3])),
    ],
    ids=["clean", "typed", "windows", "unicode text", "sep line", "xlsx", "a tab each"],
)
def test_a_sheet_however_it_was_saved_gives_the_same_realm_and_changes_nothing_the_second_time(realm, content):
    assert "Imported as R1" in bring(realm, content)
    assert exported(realm) == CLEAN
    assert "nothing has changed" in bring(realm, content)
    assert "nothing has changed" in bring(realm, CLEAN)


def test_a_faulty_sheet_names_each_row_and_imports_nothing(realm):
    sheet = "house,unit,type,fighting,wealth\n,Orphans,Infantry\nSwann,A,Infantry,2,1\n"
    sheet += ",B,Wizards\n,C,Ships,two\n,D\n,E,Ships,2,5\n"
    with pytest.raises(Faults) as faults:
        bring(realm, sheet)
    assert sorted(line.split(":")[0] for line in faults.value.lines) == ["row 2", "row 4", "row 5", "row 6", "row 7"]
    assert realm.view.realm.houses == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header"),
        (b"PK\x03\x04 broken", "not a workbook"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        ('house,unit,type\nSwann,"Bows,Ranged\nSwann,Pikes,Infantry\n', "quotation mark is not closed"),
        ("house,unit,type\n" + "Swann,Bows,Ranged\n" * 10_100, "10,000 rows"),
        (b"x" * 6_000_000, "5 MB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_read_says_why(realm, content, cause):
    with pytest.raises(UserError, match=cause):
        bring(realm, content)


def test_values_that_break_a_rule_are_kept_and_flagged(realm):
    account = bring(realm, "house,trophies,unit,type,fighting,health\nSwann,-1,Giants,Infantry,9,12\n")
    assert "2 records broke a rule" in account
    assert ",-1,Giants,Infantry,9,0,0,0,0,0,0,standard,12," in exported(realm)
    assert "Fighting is outside +0 to +7" in realm.receipt("Bo", "SHEET Swann")


def test_a_check_changes_nothing(realm):
    assert "Élan" in bring(realm, CLEAN, commit=False)
    assert realm.view.realm.houses == {}


def test_a_later_sheet_changes_only_what_it_gives_and_can_be_reverted(realm):
    bring(realm, CLEAN)
    assert "Fighting +4 → +5" in bring(realm, "house,unit,fighting\nswann,honour guard,5\n")
    assert exported(realm) == CLEAN.replace("Infantry,4", "Infantry,5").replace("improved,6", "improved,7")
    realm.mail("Gwen", "REVERT R2 An old sheet.")
    assert exported(realm) == CLEAN


def test_an_import_by_staff_that_touches_their_own_house_waits(realm):
    bring(realm, CLEAN)
    realm.mail("Ana", "ENTER Swann")
    realm.mail("Gwen", "APPROVE R2")
    assert "waits for approval as R3" in bring(realm, "house,wealth\nSwann,9\n", who="Ana")
    realm.mail("Gwen", "APPROVE R3")
    assert realm.view.realm.houses["Swann"].wealth == 9


def test_text_that_a_spreadsheet_would_run_is_exported_as_text_and_reads_back(realm):
    bring(realm, "house,unit,type,equipment\n@Swann,=1+cmd|x,Infantry,'=kept\n")
    (row,) = csv.DictReader(exported(realm).splitlines())
    assert (row["house"], row["unit"], row["equipment"]) == ("'@Swann", "'=1+cmd|x", "'=kept")
    assert "nothing has changed" in bring(realm, exported(realm))


def test_whatever_is_passed_over_is_named(realm):
    account = bring(realm, workbook(Caron="Unit,Type,Fighting Skill,Marks,Count\nPikes,Infantry,5,1,3"))
    for remark in ("House Caron", "Fighting +5, Marksmanship +1", "not read: Count", "“Sheet” has no header"):
        assert remark in account
    assert "“THE NORTH”, and is taken for a heading" in bring(realm, "house,type\nTHE NORTH,\nStark,Ranged\n")
    assert list(realm.view.realm.houses) == ["Caron", "Stark"]


def test_a_second_honor_guard_is_flagged(realm):
    bring(realm, CLEAN)
    assert "a House has one Honor Guard" in bring(realm, "house,unit\nSwann,New Honor Guard\n")
