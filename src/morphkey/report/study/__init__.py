"""The study's tables, plots and report."""
