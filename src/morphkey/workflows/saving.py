"""Saving a model and its report, which change together or not at all."""

import os
from pathlib import Path

from morphkey.base.files import StrPath
from morphkey.base.kinds import MODEL, kind_of
from morphkey.base.outputs import Output, write_together
from morphkey.model import Model
from morphkey.report.kinds import REPORT


def report_beside(model_file: StrPath) -> Path:
    return Path(f"{os.fspath(model_file)}.html")


class ModelFiles:
    """Where a job's model and report go, if anywhere. Make it first, so that a wrong place costs no training."""

    def __init__(self, output: StrPath | None, report: StrPath | None, inputs: object, overwrite: bool) -> None:
        self._model = Output(output, MODEL, inputs, overwrite) if output else None
        if output and not report and kind_of(report_beside(output)) is REPORT:
            # It would pass for the new model's, and quotes a text that may have been withdrawn.
            report = report_beside(output)
        self._report = Output(report, REPORT, inputs, overwrite) if report else None

    def write(self, model: Model, page: bytes | None = None) -> None:
        """Without a page, an earlier report beside the model is removed."""
        contents = {self._report: page} if self._report else {}
        write_together(contents | ({self._model: model.to_bytes()} if self._model else {}))
