"""Labelling morphs with their underlying forms and glosses."""
