import re
import tomllib

import msgspec
import pytest

from engine.board.map import Map
from engine.dice import face
from engine.game import make_book
from engine.rulesets.warden import WARDEN
from processor import rosters
from processor.files import SHIPPED
from tests import reference

DOCS = SHIPPED / "docs"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S | re.M)


def test_the_order_reference_is_up_to_date():
    assert (DOCS / "orders.md").read_text(encoding="utf-8") == reference.page()


@pytest.mark.parametrize("page", [SHIPPED / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_example_campaign_and_map_are_right(club):
    campaign, written_map = examples("campaigns.md", "toml")
    assert len(club.begin(campaign)) == 3
    assert len(msgspec.toml.decode(written_map, type=Map).zones) == 2


def test_the_example_data_is_laid_over_the_defaults():
    book = make_book(WARDEN, tomllib.loads(examples("warden.md", "toml")[1]) | {"options": {"boons": True}})
    assert (book.scoring.target, book.scoring.draw, set(book.boons)) == (14, 2, {"Lockes", "Umbers"})
    assert list(book.faction("Stark").tables) == ["core"]


def test_the_recipe_for_checking_dice_gives_the_engines_roll(capsys):
    exec(examples("upkeep.md", "python")[0])
    assert int(capsys.readouterr().out) == face("demo-1", "B1 victory points", 3)


def test_the_example_sheet_imports(club):
    club.found(rules="houses")
    (club.path / "sheet.csv").write_text(examples("staff.md", "csv")[0])
    with club.home.match("north") as match:
        assert "Marksmanship +3, Tactics +2" in rosters.import_from(match, club.path / "sheet.csv", None)
