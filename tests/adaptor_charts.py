"""Making a stale cell of the sampler's chart show."""

import numpy as np

from morphkey.segment.adaptor.chart import cell


def spoil(chart):
    """Put NaN in every cell that an earlier parse could have written."""
    for number, (shortest, longest) in enumerate(chart.symbols[["shortest", "longest"]].tolist()):
        chart.inside[cell(number, 0, shortest) : cell(number, 0, longest + 1)] = np.nan
