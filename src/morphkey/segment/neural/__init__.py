"""Segmenters that tag letters with a convolutional network. They need PyTorch."""
