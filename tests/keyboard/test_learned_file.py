from concurrent.futures import ThreadPoolExecutor

import pytest
from keyboards import example_model

from morphkey import InputError


def opened(path):
    memory = example_model().session().memory
    memory.sync(path)
    return memory


def test_writers_on_one_file_keep_each_others_words(tmp_path):
    path = tmp_path / "words.json"

    def write(start):
        memory = opened(path)
        for length in range(1, 16):
            memory.learn(f"ama {start}{'a' * length}")
            memory.sync(path)

    example_model().session().learn("ama")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, ["zu", "vi", "be"]))
    words = opened(path).words()
    assert (words.pop("ama"), len(words), set(words.values())) == (45, 45, {1})


def test_a_word_that_was_forgotten_elsewhere_does_not_come_back(tmp_path):
    running = opened(path := tmp_path / "words.json")
    running.learn("ama zuzubeka")
    running.save(path)
    other = example_model().session().memory
    other.load(path)
    running.learn("vivideko kisi")
    running.save(path)
    assert other.forget("zuzubeka")
    other.save(path)
    running.learn("ama taqa")
    running.save(path)
    assert running.words() == opened(path).words() == {"ama": 2, "vivideko": 1, "kisi": 1, "taqa": 1}
    path.unlink()
    running.sync(path)
    assert not running.words()
    assert not path.exists()


def test_another_kind_of_file_is_kept(tmp_path):
    (path := tmp_path / "story.txt").write_bytes(b"mine")
    memory = example_model().session().memory
    memory.learn("ama zuzubeka")
    for write in (memory.save, memory.sync):
        with pytest.raises(InputError, match=r"story\.txt"):
            write(path)
    assert path.read_bytes() == b"mine"
    memory.save(path, overwrite=True)
    assert opened(path).words() == {"ama": 1, "zuzubeka": 1}
