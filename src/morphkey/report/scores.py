"""A model's scores as rows of text, for a terminal or a notebook. Each table opens with its header."""

from morphkey.evaluate.boundaries import BoundaryScores
from morphkey.evaluate.keystrokes import KeystrokeScores, Savings
from morphkey.evaluate.significance import Interval, written
from morphkey.keyboard.tuning import READING_COST


def keystroke_table(scores: KeystrokeScores) -> list[list[str]]:
    def column(savings: Savings) -> dict[str, str]:
        # Taps spare some of the touches that would slip, so each side meets its own number of slips.
        mended = {"Slips": f"{savings.slips:,}", "Of those, mended by a tap, %": written(savings.mended_by_a_tap)}
        return {
            "Keystrokes saved, % (95% interval)": f"{savings.saved:.1f}",
            f"Saved after reading, at {READING_COST} key each, %": written(savings.after_reading),
            "Clicks a character": f"{savings.clicks_per_character:.3f}",
            "Saved on seen words, %": written(savings.on_seen_words),
            "Saved on unseen words, %": written(savings.on_unseen_words),
            "Suggestions that were right, %": written(savings.useful_of_shown),
            "Word parts tapped": f"{savings.word_part_taps:,}",
            "Of those, on a gold boundary, %": written(savings.on_boundary),
        } | (mended if scores.keyboard.slips else {})

    pairs = zip(column(scores.keyboard).items(), column(scores.word_list).values(), strict=True)
    header = ["", "morphkey", "word list, correcting" if scores.keyboard.slips else "word list"]
    return [header, *([label, ours, theirs] for (label, ours), theirs in pairs)]


def boundary_table(scores: BoundaryScores) -> list[list[str]]:
    agreements = {
        "Boundaries, pooled": scores.pooled,
        "Boundaries, averaged over words": scores.averaged,
        "Boundaries, in new words alone": scores.pooled_on_new_words,
        "Morphs, against the aligned gold" if scores.is_aligned else "Morphs": scores.morphs,
        "Morphs, as SIGMORPHON 2022 scores": scores.shared_task,
    }
    rows = [
        [label, written(each.precision), written(each.recall), f"{each.f1:.1f}"]
        for label, each in agreements.items()
        if each
    ]
    if scores.shared_task:
        rows.append(["Its mean edit distance", "", "", f"{scores.shared_task.distance:.2f}"])
    header = ["", "precision", "recall", "F1 (95% interval)"]
    shares: dict[str, Interval | None] = {"Words wholly right, %": scores.word_accuracy}
    if scores.labels:
        shares["Underlying forms, % of tokens (SIGMORPHON 2023)"] = scores.labels.underlying
        shares["Glosses, % of tokens (SIGMORPHON 2023)"] = scores.labels.glosses
    return [header, *rows, *([label, "", "", f"{share:.1f}"] for label, share in shares.items() if share)]
