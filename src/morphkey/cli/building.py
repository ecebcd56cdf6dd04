"""Commands that build a keyboard."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display
from morphkey.files import check_writable, write_whole

if TYPE_CHECKING:
    from morphkey.corpus.reading import ReadOptions
    from morphkey.model import Model

commands = typer.Typer()


@commands.command()
def demo(
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Save the model, to try or export.")] = None,
    files: Annotated[Path | None, typer.Option(help="A new folder to write the example's text and gold to.")] = None,
) -> None:
    """Build a keyboard for a made-up language, and show it at work."""
    if output:
        check_writable(output)
    example = morphkey.demo_files()
    if files:
        files.mkdir(parents=True)
        for text in example:
            write_whole(files / text.name, text.content.encode())
    with progress_display() as progress:
        model = morphkey.demo(progress)
        scores = morphkey.evaluate_model(model, example.test, progress=progress).keystrokes
    assert scores
    print("This language is synthetic: a small grammar made its text, and nobody speaks it.\n")
    sentence = max(scores.keyboard.sentences[:20], key=lambda typed: len(typed.word_part_taps))
    print(f"Typing “{sentence.text.rstrip()}”. A suggestion that ends in … is a word part.\n")
    session = model.session()
    for start, end, tapped in sentence.strokes:
        typed = sentence.text[:start].capitalize()
        shown = "  ".join(f"[{suggestion.display}]" for suggestion in session.suggest(typed))
        print(f"  {'tap' if tapped else 'key'} {sentence.text[start:end]!r:<14} after {typed[-16:] + '▏':>17}  {shown}")
    print(f"\nOn new sentences, in which {scores.unseen_percent:.0f}% of the words are new too:")
    print(f"  this keyboard saves {scores.keyboard.saved.value:.1f}% of the keystrokes")
    print(f"  a plain word list saves {scores.word_list.saved.value:.1f}%")
    print("\nFor your own language: morphkey build stories.txt -o my.morphkey")
    if output:
        model.save(output)


@commands.command()
@options.with_reading
@options.with_segmenter_settings
def build(
    files: options.Files = None,
    *,
    output: options.Output,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    never: Annotated[list[Path] | None, typer.Option(help="Words that must not be suggested, one a line.")] = None,
    segmenter: Annotated[str, typer.Option(help=options.METHOD_HELP)] = "auto",
    attested_only: Annotated[bool, typer.Option("--attested-only", help="Offer nothing that the text lacks.")] = False,
    size: Annotated[float | None, typer.Option(help="The keyboard's most megabytes: 2, or 4 for a large text.")] = None,
    report: Annotated[bool, typer.Option(help="Write MODEL.html, a page on savings, morphs and spelling.")] = True,
    seed: options.Seed = 0,
    reading: "ReadOptions",
    settings: dict[str, Any],
) -> None:
    """Build a keyboard model from text."""
    options.check_output(output, files, gold, affixes, never)
    page = output.with_name(output.name + ".html") if report else None
    with progress_display() as progress:
        model = morphkey.build(
            files,
            gold=gold,
            affixes=affixes,
            never=never,
            segmenter=segmenter,
            attested_only=attested_only,
            size=size,
            seed=seed,
            report=page,
            reading=reading,
            progress=progress,
            **settings,
        )
    model.save(output)
    _print_summary(model)
    print(f"Wrote {output}" + (f" and its report, {page}." if page else "."))


def _print_summary(model: "Model") -> None:
    counts = model.vocabulary.counts
    print(
        f"Learned {sum(counts.values()):,} words, {len(counts):,} of them different, cut by the {model.method} method."
    )
    if estimate := model.estimate:
        low, high = estimate["saved_percent_interval"]
        print(
            f"On {estimate['characters']:,} held-out characters it saves {estimate['saved_percent']:.1f}% of keystrokes"
            f" ({low:.1f} to {high:.1f}). A plain word list saves {estimate['word_list']['saved_percent']:.1f}%."
        )
    else:
        print("There were too few sentences to hold any out, so savings were not estimated.")
