"""The language model over symbols, and fitting it."""
