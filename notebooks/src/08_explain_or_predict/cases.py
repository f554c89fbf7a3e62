"""The recipe for voice_recordings.csv, which is `voice_recordings().to_csv(index=False)`."""

import numpy as np
import pandas as pd

MEASURES, RECORDINGS = 24, 6


def voice_recordings(people: int = 48, seed: int = 3) -> pd.DataFrame:
    """Each person has a steady voice and a steady tremor, and the two are unrelated."""
    rng = np.random.default_rng(seed)
    person = np.arange(people).repeat(RECORDINGS)
    voice = rng.normal(size=(people, MEASURES))[person]
    voice += rng.normal(0, 0.15, voice.shape)
    tremor = rng.normal(40, 10, people)[person] + rng.normal(0, 1.5, len(person))
    names = [f"voice_{number}" for number in range(1, MEASURES + 1)]
    table = pd.DataFrame(voice.round(2) + 0, columns=names)
    table.insert(0, "tremor", tremor.round(1))
    table.insert(0, "week", np.tile(np.arange(1, RECORDINGS + 1), people))
    table.insert(0, "patient", person + 1)
    return table.sort_values(["week", "patient"], ignore_index=True)
