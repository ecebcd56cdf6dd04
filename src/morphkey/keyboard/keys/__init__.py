"""Where each letter's key is. The page, the Keyman keyboard and the decoder all take the one `Layout`.

`letters.py` sorts the corpus's letters, `arranging.py` puts them into rows, `layout.py` gives every other letter its
place around those rows, and `editing.py` changes the rows for a language worker.
"""
