"""The project folder: its settings, its sources, a speaker's decisions, and what was last built from them."""
