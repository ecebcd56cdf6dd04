"""One person's typing: the caret, capitals, learned text and the suggestion protocol."""
