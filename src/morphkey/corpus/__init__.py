"""Readers: every file format gives a Corpus."""
