"""What a letter, a word and a segmentation are. No other package decides."""
