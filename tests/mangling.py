"""Seeded damage to good input, which reaches further into a reader than random bytes do."""

import os
from random import Random

# For a longer search: ROUNDS=20000 uv run pytest -k mangled
ROUNDS = int(os.environ.get("ROUNDS", 200))


def mangled(samples, extras, rounds=ROUNDS):
    """Each sample is a list of pieces. Yields copies with a few dropped, doubled, swapped, cut short or brought in."""
    rng = Random(1)
    pool = [piece for sample in samples for piece in sample]
    for _ in range(rounds):
        pieces = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(pieces) + 1)
            here, other = pieces[at : at + 1], rng.choice(rng.choice([pool, extras]))
            cut = [piece[: rng.randint(0, len(piece))] for piece in here]
            pieces[at : at + 1] = rng.choice([[], here * 2, [other], [other, *here], cut])
        yield pieces
