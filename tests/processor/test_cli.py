import json
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from processor import schedule, settings
from processor.cli import main
from processor.errors import UserError
from processor.files import SHIPPED
from tests.club import address, campaign_toml, compose, text, to

FIELD = "A B\n A B"


@pytest.fixture
def ravenpost(tmp_path, plain_maps):
    def run(*arguments, stdin=None, fails=False):
        result = CliRunner().invoke(
            main, ["--home", str(tmp_path), *map(str, arguments)], stdin, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        if fails:
            assert len(result.stderr.splitlines()) == 1
        return result

    run("init")
    return run


@pytest.fixture
def file(tmp_path):
    (tmp_path / "north.toml").write_text(campaign_toml())
    return tmp_path / "north.toml"


def test_init_never_overwrites_and_its_example_starts(ravenpost, tmp_path):
    (tmp_path / "ravenpost.toml").write_text('address = "mine@example.org"')
    assert "Wrote" not in ravenpost("init").stdout
    assert "mine@" in (tmp_path / "ravenpost.toml").read_text()
    assert "has started" in ravenpost("new", tmp_path / "campaigns" / "warden.toml").stdout


def test_the_example_settings_are_right_when_uncommented(ravenpost, tmp_path):
    head, tables = (tmp_path / "ravenpost.toml").read_text().split("\n# [imap]")
    (tmp_path / "ravenpost.toml").write_text(head + "\n[imap]" + re.sub(r"\n# (?![A-Z])", "\n", tables))
    with pytest.raises(UserError, match=r"`password_file`.* is empty"):
        settings.load(tmp_path / "ravenpost.toml").smtp.password()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
@pytest.mark.parametrize("folder", ["shipped", "filled in"])
def test_the_units_pass_systemds_own_check(ravenpost, tmp_path, folder):
    units = sorted((SHIPPED / "systemd" if folder == "shipped" else tmp_path / "units").iterdir())
    checked = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (len(units), checked.returncode, "ravenpost" in checked.stderr) == (4, 0, False)
    assert folder == "shipped" or "/var/lib" not in "".join(unit.read_text() for unit in units)


def test_submit_orders_resolve_report_and_status(ravenpost, file):
    ravenpost("new", file)
    ravenpost("submit", "north", "--as", "ana", stdin="pick towers\r\n".encode("utf-16"))
    ravenpost("submit", "north", "--as", "Ana", "--check", stdin="PICK Umbers")
    assert "Meereen" in ravenpost("submit", "north", "--as", "Ana", stdin="PICK Meereen", fails=True).stdout
    assert ravenpost("orders", "north", "--as", "Ana").stdout == "PICK Towers\n"
    status = ravenpost("status", "north", "--json").stdout
    assert json.loads(status)["awaited"] == ["Bo"]
    assert "Towers" not in status + ravenpost("status").stdout
    ravenpost("submit", "north", "--as", "Bo", stdin="PICK Umbers")
    ravenpost("resolve", "north")
    assert json.loads(ravenpost("report", "north", "--format", "json").stdout)["zones"]["Towers"] == "Ana"
    assert "Your orders are due" in ravenpost("report", "north", "--as", "Bo").stdout
    assert "Your orders are due" not in ravenpost("report", "north").stdout
    assert "data:image/png" in ravenpost("report", "north", "--format", "html").stdout


def test_resolve_reads_the_inbox_first(club, ravenpost):
    club.now = club.now.replace(year=2020)
    club.found(head='deadline = "1 day"')
    club.mail("Gwen", "PAUSE")
    club.post("Ana", "PICK Towers")
    club.post("Bo", "PICK Umbers")
    ravenpost("resolve", "north")
    assert (club.phase, club.view.zones["Towers"]) == (2, "Ana")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('rules = "warden"', 'rules = "chess"', "`rules`"),
        ('rules = "warden"', "", "`rules`"),
        ('name = "north"', 'name = "../north"', "`name`"),
        ('name = "north"', "name = “north”", "straight quotes"),
        ("\n\n[options]", '\ndeadline = "whenever"\n[options]', "`deadline`"),
        ("\n\n[options]", '\nsettle = "-1 hours"\n[options]', "`settle`"),
        ("\n\n[options]", '\ntimezone = "Europe/Lundon"\n[options]', "Did you mean Europe/London"),
        ("\n\n[options]", '\nbattles = "larp"\n[options]', "`battles`"),
        ("\n\n[options]", '\ndedline = "3 days"\n[options]', "`dedline`"),
        ("[options]", '[options]\nmode = "blitz"', "`mode` must be"),
        ('name = "Bo"', 'name = "Bo"\nfaction = "Lanister"', "did you mean Lannister"),
        ("\n\n[options]", '\nmap = "nope.toml"\n[options]', "`map`"),
        ("[options]", '[data.boons]\nWinterfell = {roll = "nuc"}\n[options]', "`data.boons.Winterfell.roll`"),
        ("[options]", "[data]\nladder = []\n[options]", "`data.ladder`"),
        (
            "[options]",
            '[data.factions.Stark.tables.core]\ndice = 1\nrows = [{adds = ["A"]}]\n[options]',
            "Stark.tables.core` needs 6",
        ),
        ('name = "Bo"', 'name = "ana"', "given twice"),
        ('name = "Bo"', 'name = "Bo"\nfactoin = "Stark"', "`players[2]`: unknown field `factoin`"),
        (address("Bo"), address("Ana").upper(), "share the `email`"),
        (address("Bo"), "bo at home", "`players[2]`: `email`"),
        (address("Bo"), "game+bo@example.org", "game's own"),
        ("[[staff]]", "[[players]]", "forced-march"),
        ('name = "north"', 'Name = "north"', "did you mean `name`?"),
        ("[options]", "[Options]", "did you mean `options`?"),
        ("[options]", '[options]\ndeadline = "3 days"', "belongs at the top"),
        ("[options]", 'mode = "forced-march"', "belongs under [options]"),
        ("[options]", 'battles = "Auto"', 'choose from "auto" or "tabletop"'),
        ("[options]", "deadline = 3 days", "put text in quotes"),
        ("[options]", "deadline = 3", "must be text in quotes"),
        ("[options]", "deadline: 3 days", "in place of the colon"),
        ("[options]", "[options]\nboons = True", "true or false, in lower case"),
        ("[options]", 'map = "C:\\Users\\map.toml"', "backslash"),
        ("[[players]]", "[players]", "double brackets"),
        ("[[staff]]", "[staff]", "double brackets"),
        ("[[staff]]", "", "may be missing"),
        ('[[players]]\nname = "Bo"', '[[staff]]\nname = "Bo"', "for 2 players"),
    ],
)
def test_a_wrong_campaign_file_is_named_with_its_field_and_creates_nothing(ravenpost, file, old, new, named):
    good = file.with_name("south.toml")
    good.write_text(campaign_toml("south"))
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new), encoding="utf-8")
    error = ravenpost("new", good, file, fails=True).stderr
    assert "north.toml" in error
    assert named in error
    assert json.loads(ravenpost("status", "--json").stdout)["campaigns"] == []


def test_a_campaign_keeps_its_own_copy_of_its_map_and_data(ravenpost, file):
    map_file = file.with_name("vale.toml")
    file.write_text(campaign_toml(head='map = "vale.toml"\n[data.step-by-step]\ntarget = 4'))
    map_file.write_text(f'grid = """{FIELD}"""\nzones = [{{symbol = "A", name = "Alder"}}]')
    assert "vale.toml: `grid` row 1" in ravenpost("new", file, fails=True).stderr
    map_file.write_text(map_file.read_text().replace("}]", '}, {symbol = "B", name = "Birch"}]'))
    ravenpost("new", file)
    map_file.unlink()
    ravenpost("run", "--once")
    report = ravenpost("report", "north", "--as", "Ana").stdout
    assert "PICK Alder, Birch" in report
    assert "Reach 4 victory points" in report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_files_as_windows_saves_them(ravenpost, file, encoding):
    def save(name, written):
        file.with_name(name).write_text(written, encoding=encoding, newline="\r\n")
        return file.with_name(name)

    save(file.name, campaign_toml(head='title\N{NO-BREAK SPACE}=\t"Zoë’s War"\nmap = "vale.toml"'))
    zones = '[{symbol = "A", name = "Ælf’s Wood"}, {symbol = "B", name = "Birch"}]'
    save("vale.toml", f'grid = """\nA\tB\n\tA\tB\n"""\nzones = {zones}')
    ravenpost("new", "--check", file)
    ravenpost("new", file)
    assert json.loads(ravenpost("status", "north", "--json").stdout)["title"] == "Zoë’s War"
    ravenpost("submit", "north", "--as", "Ana", save("orders.txt", "Pick\t“ælf’s wood”, BIRCH\n"))
    assert ravenpost("orders", "north", "--as", "Ana").stdout == "PICK Ælf’s Wood, Birch\n"
    save("password", "sésame\n")
    server = 'host = "127.0.0.1"\nusername = "game"\npassword_file = "password"\n'
    read = settings.load(save("ravenpost.toml", f'address = "a@b.c"\n[imap]\n{server}[smtp]\n{server}'))
    assert read.imap.password() == "sésame"


@pytest.mark.parametrize(("written", "clean"), [("Three days", "3 days"), ("Wed/Sun 8pm", "Wed, Sun 20:00")])
def test_a_deadline_as_people_write_it(written, clean):
    assert schedule.rhythm(written) == schedule.rhythm(clean)


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("", "`address`"),
        ('address = "game"', "`address`"),
        ('address = "a@b.c"\ndatabase = "nonsense"', "`database`"),
        ('address = "a@b.c"\n[imap]\nhost = "127.0.0.1"', "both `imap` and `smtp`"),
        ('address = "a@b.c"\n[imap]\nhost = "127.0.0.1"\nport = "many"', "`imap.port`"),
        ('address = "a@b.c"\n[imap]\nhost = "imap.example.org"\nsecurity = "none"', "`security`"),
        ('address = "a@b.c"\n[imap]\nhost = "127.0.0.1"\npassword = "hunter2"', "`password_file`"),
        ('address = "a@b.c"\n# [imap]\nhost = "127.0.0.1"', "belongs under [imap] or [smtp]"),
        ('address = "a@b.c"\n[imap]\nhost = "127.0.0.1"\nsecurity = "SSL"', '"starttls" or "tls"'),
        ('address = "a@b.c"\n[imap]\npassword = hunter2', "`password`"),
    ],
)
def test_wrong_settings_are_named_with_their_field(ravenpost, tmp_path, written, named):
    (tmp_path / "ravenpost.toml").write_text(written)
    error = ravenpost("status", fails=True).stderr
    assert ("ravenpost.toml" in error, named in error, "hunter2" in error) == (True, True, False)


@pytest.mark.parametrize(
    "arguments",
    [
        "status south",
        "orders north --as Zed",
        "new missing.toml",
        "demo chess",
        "report north --format pdf",
        "simulate warden --players 9",
    ],
)
def test_a_mistake_gets_one_line(ravenpost, file, arguments):
    ravenpost("new", file)
    assert ravenpost(*arguments.split(), fails=True).stderr.startswith("Error: ")


def test_update_moves_a_player_to_a_new_address_and_kills_the_old_keys(north, ravenpost, file):
    old = north.latest("Ana")
    north.mail("Ana", "PICK Towers")
    file.write_text(campaign_toml(staff=("Hal",), head='settle = "1 hour"').replace(address("Ana"), address("Ann")))
    changes = ravenpost("update", file).stdout
    assert all(
        words in changes for words in ("settle is now 1 hour", "Hal is now staff", "Gwen is no longer", "Ana's address")
    )
    north.now = max(north.now, datetime.now(UTC))  # The command queued its mail by the real clock.
    north.deliver(compose(address("Ana"), "ORDERS", old))
    sent = north.wait(days=1)
    assert (to("Ana", sent), len(to("Hal", sent))) == ([], 1)
    assert "PICK Towers" in text(to("Ann", north.mail("Ann", "ORDERS"))[0])


@pytest.mark.parametrize(
    ("change", "named"), [({"options": "boons = true"}, "`options`"), ({"players": ("Ana", "Cy")}, "`players`")]
)
def test_update_never_changes_the_game(ravenpost, file, change, named):
    ravenpost("new", file)
    file.write_text(campaign_toml(**change))
    assert named in ravenpost("update", file, fails=True).stderr


def test_update_during_sign_up_replaces_a_listed_player(ravenpost, file):
    file.write_text(campaign_toml(head="signup = true"))
    ravenpost("new", file)
    file.write_text(campaign_toml(head="signup = true", players=("Ana", "Cy")))
    assert ravenpost("update", file).stdout == "north: Cy is added\nnorth: Bo is removed\n"


def test_update_during_sign_up_respells_a_name_without_losing_its_seat(ravenpost, file):
    file.write_text(campaign_toml(head="signup = true", players=("Ana", "bo")))
    ravenpost("new", file)
    file.write_text(campaign_toml(head="signup = true"))
    ravenpost("update", file)
    ravenpost("submit", "north", "--as", "Gwen", stdin="START")
    assert json.loads(ravenpost("status", "north", "--json").stdout)["awaited"] == ["Ana", "Bo"]


def test_remove_asks_first(ravenpost, file):
    ravenpost("new", file)
    ravenpost("remove", "north", stdin="n\n", fails=True)
    ravenpost("status", "north")
    ravenpost("remove", "north", stdin="y\n")
    assert "no campaign called north" in ravenpost("status", "north", fails=True).stderr


def test_simulate_is_repeatable(ravenpost):
    arguments = ("simulate", "warden", "--games", 4, "--players", 4, "--seed", 7, "--json")
    first, second = (json.loads(ravenpost(*arguments).stdout) | {"engine_seconds": 0} for _ in range(2))
    assert first == second
    assert first["games"] == first["finished"] == sum(first["endings"].values()) == 4


def test_the_demo_plays_to_the_end_and_replaces_only_its_own_files(ravenpost, tmp_path):
    out = tmp_path / "demo"
    assert "other files" in ravenpost("demo", "--out", tmp_path, fails=True).stderr
    ravenpost("demo", "--out", out)
    (out / "01" / "notes.txt").write_text("mine")
    ravenpost("demo", "warden", "--out", out, "--seed", 2)
    assert "is Warden of the North" in max(out.glob("*/public.md")).read_text()
    assert (out / "chronicle.html").read_text().count("<li>") == len(list(out.glob("*/map.png")))
    assert (out / "01" / "notes.txt").exists()


def test_help_imports_nothing_heavy():
    probe = "import sys, processor.cli; print({'sqlalchemy', 'jinja2', 'rich', 'msgspec'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout == "set()\n"
