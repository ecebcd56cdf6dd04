"""Scores for segmenters and keyboards."""
