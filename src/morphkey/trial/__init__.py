"""Typing trials with people: the plan, the log and the measures."""
