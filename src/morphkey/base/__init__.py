"""What every other part stands on: errors, files, progress, storage and compiled kernels."""
