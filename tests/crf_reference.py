"""The CRF's features, worked out slowly from strings."""

import math
from collections import Counter

MIXER, BASE, WORD = 0x9E3779B97F4A7C15, 0xD1342543DE82EF95, 2**64
EDGE, VOWEL, CONSONANT = "<|>"
LETTER_WINDOWS = [(n, 0) for n in range(6)] + [(0, n) for n in range(1, 6)]
LETTER_WINDOWS += [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)]


def symbol(letter):
    return {EDGE: 1, VOWEL: 2, CONSONANT: 3}.get(letter, ord(letter) + 4)


def hashed(string):
    return sum(symbol(letter) * BASE**offset for offset, letter in enumerate(string)) * MIXER % WORD


def level(count):
    return round(4 * math.log1p(max(count, 0)))


def dense(salt, value, detail=0):
    return 1 + (8 * salt + detail) * 256 + value % 256


class Features:
    """`gold` has (form, role) for each use of a morph, and `guesses` each form's quarters as a stem and as an affix."""

    def __init__(self, words, gold, seeds, guesses, vowels, bits):
        self.words, self.gold, self.seeds, self.guesses = words, gold, seeds, guesses
        self.vowels, self.bits = vowels, bits
        padded = [EDGE + word + EDGE for word in words]
        self.counts = Counter(word[i:j] for word in padded for j in range(len(word) + 1) for i in range(j))

    def consonants(self, string):
        return "".join(VOWEL if letter in self.vowels else letter for letter in string)

    def shape(self, string):
        return "".join(letter if letter in EDGE + VOWEL else CONSONANT for letter in self.consonants(string))

    def row(self, salt, string, beside=None, plus=0):
        value = hashed(string) + plus if beside is None else hashed(string) * MIXER + hashed(beside)
        return (value * 257 + salt) * MIXER % WORD >> 64 - self.bits

    def frequency(self, string, word):
        count = self.counts[string]
        return level(count - (word in self.words)) if count > 1 and len(string) <= 12 else 0

    def drop(self, salt, shorter, longer, word):
        return dense(salt, (self.frequency(shorter, word) - self.frequency(longer, word) + 1) // 2)

    def of_morph(self, word, start, end):
        form, before, after = word[start:end], (EDGE + word)[start], (word + EDGE)[end]
        edges, length, frequency = (start == 0) + 2 * (end == len(word)), min(len(form), 6), self.frequency(form, word)
        roles = [role for morph, role in self.gold if morph == form]
        as_stem, as_affix = self.guesses.get(form, (0, 0))
        by_length = {
            1: min(level(len(roles)) // 3, 6),
            2: sum(2**role for role in set(roles)),
            4: 2 if form == word else form in self.words,
            5: min(math.ceil(frequency / 4), 5),
            6: min(level(as_stem) // 3, 8),
            7: min(level(as_affix) // 3, 8),
            8: min(max(frequency + 8 - level(as_stem + as_affix), 0) // 3, 9) if frequency else 10,
            **dict(enumerate(map(symbol, (before, form[0], form[-1], after)), 9)),
        }
        found = [dense(salt, value, length) for salt, value in by_length.items()]
        found.append(dense(0, min(len(form), 12), edges))
        found.append(dense(3, sum(2**role for seed, role in self.seeds if seed == form), min(len(form), 3)))
        if len(form) > 2:
            pairs = (form, before + form), (form, form + after), (form[1:], form), (form[:-1], form)
            found += [self.drop(salt, *pair, word) for salt, pair in enumerate(pairs, 13)]
        if roles:
            found += [self.row(17, form), self.row(18, form, plus=edges), self.row(19, form, word[:2])]
            found += [self.row(20, form, word[-2:]), self.row(21, before + form), self.row(22, form + after)]
        if len(form) <= 7:
            found += [self.row(23, self.consonants(form)), self.row(24, self.shape(form))]
            found += [self.row(25, form[1:]), self.row(26, form[:-1])] * (len(form) > 2)
        return sorted(found)

    def of_cut(self, word, cut):
        head, tail = word[:cut], word[cut:]
        left, right = EDGE + head, tail + EDGE
        found = [
            dense(17, min(len(head), 8)),
            dense(18, min(len(tail), 8)),
            dense(19, head in self.words, min(len(head), 5)),
            dense(20, tail in self.words, min(len(tail), 5)),
            self.drop(21, left[-11:], left[-11:] + tail[0], word),
            self.drop(22, right[:11], head[-1] + right[:11], word),
            self.row(56, head, word[-2:]),
            self.row(57, tail, word[:2]),
            self.row(58, right[:2], word[:2]),
        ]
        windows = [(str, *sizes) for sizes in LETTER_WINDOWS]
        windows += [(self.consonants, *sizes) for sizes in [(3, 0), (0, 3), (4, 0), (0, 4), (2, 2)]]
        windows += [(self.shape, size, size) for size in (1, 2, 3)]
        for salt, (view, back, ahead) in enumerate(windows, 60):
            if back <= len(left) and ahead <= len(right):
                found.append(self.row(salt, view(left[len(left) - back :] + right[:ahead])))
        return sorted(found)
