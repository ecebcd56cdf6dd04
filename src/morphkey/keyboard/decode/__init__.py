"""From what was typed to what is offered: readings, search and choice."""
