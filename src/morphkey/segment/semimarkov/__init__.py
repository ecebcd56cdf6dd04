"""The `crf` method: a semi-Markov CRF (Sarawagi and Cohen, 2004) that reads a word as prefixes, one stem and suffixes.

Whole morphs are scored, by their spelling, by their use elsewhere in the gold, and by counts from the raw text.
"""
