import hashlib
import hmac
from collections import Counter

from engine import dice
from engine.dice import Dice, commitment


def test_a_roll_can_be_checked_with_the_standard_library():
    digest = hmac.new(b"seed", b"B1 victory points", hashlib.sha256).hexdigest()
    assert Dice("seed").roll(3, "B1 victory points") == int(digest, 16) % 3 + 1
    assert commitment("seed") == hashlib.sha256(b"seed").hexdigest()


def test_a_draw_in_the_biased_remainder_is_made_again(monkeypatch):
    digests = iter([b"\xff" * 32, (4).to_bytes(32)])
    monkeypatch.setattr(dice.hmac, "digest", lambda *_: next(digests))
    assert dice.face("seed", "label", 6) == 5


def test_faces_come_up_evenly():
    rolled = Dice("seed")
    faces = Counter(rolled.roll(6, "die") for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((seen - 1000) ** 2 / 1000 for seen in faces.values()) < 20.5  # Chi-squared at p = 0.001.


def test_only_the_tied_roll_again(monkeypatch):
    faces = iter([5, 6, 5, 1, 2])
    monkeypatch.setattr(dice, "face", lambda *_: next(faces))
    roll_off = Dice("seed").roll_off(["Ana", "Bo", "Cy"], "order")
    assert roll_off.ranking == ("Bo", "Cy", "Ana")
    assert roll_off.throws == {"Ana": (5, 1), "Bo": (6,), "Cy": (5, 2)}
