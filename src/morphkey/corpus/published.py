"""The public data of the two papers, fetched from fixed commits and checked against fixed checksums."""

import ssl
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import urlopen

import certifi

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath
from morphkey.base.outputs import write_folder
from morphkey.base.progress import Progress, silent
from morphkey.corpus.kinds import EXAMPLE
from morphkey.corpus.limits import MAX_FILE_BYTES
from morphkey.corpus.reading import read_corpus
from morphkey.corpus.sources import Text

HOST = "https://raw.githubusercontent.com"
_SECONDS_OF_SILENCE = 30


class PublishedFile(NamedTuple):
    name: str
    """What it is called here."""
    commit: str
    """The repository and the commit, as `owner/name/commit`."""
    path: str
    sha256: str


class PublishedCorpus(NamedTuple):
    language: str
    files: tuple[PublishedFile, ...]
    credit: str
    licence: str


_CHUKCHI = "ftyers/nis-nplm/18ac584a6d21150e1565dc3038f97d13a1565925"
_INUINNAQTUN = "NgocTanLE/Indigenous-Language-NLP-NMT/23ffc4a0b73036ddd5b47250a5cdef26f8852b21"
_ASK = "Ask the authors and the language's community before you publish the data or a model built from it."

CORPORA = {
    "ckt": PublishedCorpus(
        "Chukchi",
        (
            PublishedFile(
                "text.txt",
                _CHUKCHI,
                "corpora/corpus_v4.txt",
                "d34f473ed8de074a902cc87748b7feb7d35f42d37fc763a730c2a2a3ba14a10e",
            ),
            PublishedFile(
                "gold.txt",
                _CHUKCHI,
                "corpora/ru_standard_v4",
                "6c9590c001e41044097eeeda41307df30129983dc57a1a66dce7eba9c15ef14f",
            ),
        ),
        "The corpus of Kosyak and Tyers (2022), with gold segmentations from the ChukLang corpus (ftyers/nis-nplm).",
        f"None is stated for the texts. {_ASK}",
    ),
    "quc": PublishedCorpus(
        "K'iche'",
        (
            PublishedFile(
                "text.txt",
                "christos-c/bible-corpus/44e5fca1bfb369a5da2ee23ebc6f421c88489c5c",
                "bibles/K'iche'-NT.xml",
                "5e58d4d366ff2f97988c856dffff08c08f14fa6986b5c3b27dd34c3307f5982e",
            ),
            PublishedFile(
                "gold.tsv",
                "ftyers/global-classroom/35a94f7eb818bb166f95898181cd19129fbc4642",
                "kʼicheʼ/data/train.tsv",
                "ffc3e366abd09e0338dd91a381f041a0dbb2612670339193c64f423aa5452c4e",
            ),
        ),
        "The New Testament from the Bible corpus of Christodoulopoulos and Steedman (christos-c/bible-corpus), and gold"
        " segmentations by Francis Tyers (ftyers/global-classroom). They stand in for the paper's own files.",
        f"Unclear. {_ASK}",
    ),
    "ikt": PublishedCorpus(
        "Inuinnaqtun",
        (
            PublishedFile(
                "words.txt",
                _INUINNAQTUN,
                "data/inuinnaqtun/wordlist_corpus_inuinnaqtun_5k.txt",
                "85e28fa7a6791e4b20636bfd1c86ea41d40f8b8343069368e3bfcd971b71fd4c",
            ),
            PublishedFile(
                "gold.txt",
                _INUINNAQTUN,
                "data/inuinnaqtun/gold_segmented_word_inuinnaqtun.txt",
                "b4e41d0243c991d1bb0bd61e3d48649be858f60c7f37b39f18bddd75f439c6f9",
            ),
            PublishedFile(
                "affixes.txt",
                _INUINNAQTUN,
                "models/inuinnaqtun/input-scholar-seeded-inuinnqatun.txt",
                "8bc600cc33c67d707e11252060170de816bd713195c04235c29da33c293a3f41",
            ),
        ),
        "The word list, seeds and gold segmentations of Le and Sadat (2021) (NgocTanLE/Indigenous-Language-NLP-NMT).",
        f"None is stated. {_ASK}",
    ),
}


def download_corpus(
    language: str, folder: StrPath, *, host: str = HOST, overwrite: bool = False, progress: Progress = silent
) -> PublishedCorpus:
    """Put a language's files and a CREDIT.txt into `folder`. Nothing is written unless every file arrives intact."""
    if language not in CORPORA:
        raise InputError(f"There is no corpus {language!r}.", f"Choose {', '.join(CORPORA)}.")
    corpus, target, contents = CORPORA[language], Path(folder), {}
    if target.is_file():
        raise InputError("This is a file.", "Give a folder to write to.", target)
    for done, file in enumerate(corpus.files):
        progress("Downloading", done, len(corpus.files), file.name)
        contents[file.name] = _fetch(file, host)
    contents["CREDIT.txt"] = f"{credit(corpus)}\n".encode()
    write_folder(target, contents, EXAMPLE, overwrite=overwrite)
    return corpus


def credit(corpus: PublishedCorpus) -> str:
    return f"Language: {corpus.language}\nCredit: {corpus.credit}\nLicence: {corpus.licence}"


def _fetch(file: PublishedFile, host: str) -> bytes:
    address = f"{host.rstrip('/')}/{file.commit}/{quote(file.path)}"
    # A Mac's Python and the portable one come with no certificates.
    context = ssl.create_default_context(cafile=certifi.where())
    try:
        with urlopen(address, timeout=_SECONDS_OF_SILENCE, context=context) as reply:
            data = reply.read(MAX_FILE_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        remedy = "Check the connection and try again, or name a mirror."
        raise InputError(f"It could not be downloaded ({error}).", remedy, address, changes=[Change("host")]) from error
    if sha256(data).hexdigest() != file.sha256:
        remedy = "Nothing was saved. Try again on another network."
        raise InputError("This is not the published file: its checksum is wrong.", remedy, address)
    if file.path.endswith(".xml"):
        verses = read_corpus(Text(data.decode(), file.path)).sentences
        return "".join(f"{verse.text}\n" for verse in verses).encode()
    return data
