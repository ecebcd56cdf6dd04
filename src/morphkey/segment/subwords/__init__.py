"""Statistical subwords. Libraries choose the pieces; only their lengths are used, so no letter is ever rewritten."""
