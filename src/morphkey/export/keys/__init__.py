"""A layout as a Keyman keyboard, written without Keyman's compiler.

`touch.py` draws it for phones, `computer.py` gives each letter a chord, and `accents.py` joins marks to their letters.
`script.py` and `kmx.py` write those for phones and for computers, `source.py` for Keyman Developer, and `package.py`
puts them together.
"""
