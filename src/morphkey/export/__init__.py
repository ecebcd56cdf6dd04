"""Keyboards for other programs: Keyman, web pages, JavaScript modules and word lists."""
