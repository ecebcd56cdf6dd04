"""Pitman-Yor adaptor grammars (Johnson, Griffiths and Goldwater, 2007): morphs learned from a list of words."""
