"""Segmenters: each method cuts words in normal spelling into morphs."""
