"""The keyboard as one offline web page, and typing trials on it."""
