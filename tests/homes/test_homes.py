from random import Random

import pytest

from processor import record, status
from tests import homes
from tests.club import Club


@pytest.mark.parametrize("sample", homes.SAMPLES, ids=lambda sample: sample.name)
def test_a_stored_home_opens_whole_and_plays_on(sample, tmp_path, plain_maps):
    homes.unpack(sample, tmp_path / "stored.db")
    club = Club(tmp_path, "sqlite:///stored.db")
    assert club.run()
    with club.home.sitting() as sitting:
        names = status.campaign_names(sitting)
    for name in names:
        with club.home.match(name) as match:
            phase, hold = match.campaign.phase, match.players[1].latest_hold
            assert [str(order) for order in match.held(hold)] == ["RESIGN"] and match.game.queue.open
            for _ in range(3):
                homes.play_a_round(match, Random(2))
            assert match.campaign.phase > phase
            assert "verifies" in record.verify(record.of(match), match.game.state)


def test_there_is_a_stored_home():
    assert homes.SAMPLES
