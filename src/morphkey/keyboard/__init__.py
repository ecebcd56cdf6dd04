"""The keyboard: character and boundary models, search and sessions."""
