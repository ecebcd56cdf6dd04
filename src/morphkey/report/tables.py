"""A table that can be written as Markdown or LaTeX, with every cell left as text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_LATEX_NAMES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    # After a row's closing backslashes these would be read as its options.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}
_LATEX = str.maketrans(_LATEX_NAMES | {sign: "\\" + sign for sign in "#$%&_{}"})
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|$~&]")


class Best(str):
    """A cell to be set in bold."""


class Table(NamedTuple):
    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1
    """How many columns at the left hold text. The others hold numbers."""

    def markdown(self) -> str:
        def line(cells: Sequence[str]) -> str:
            written = (f"**{_markdown(cell)}**" if isinstance(cell, Best) else _markdown(cell) for cell in cells)
            return f"| {' | '.join(written)} |"

        rule = "|" + "---|" * self.text_columns + "--:|" * (len(self.header) - self.text_columns)
        body = "\n".join([line(self.header), rule, *map(line, self.rows)])
        return (
            "\n\n".join(filter(None, [f"## {self.name}: {_markdown(self.title)}", body, _markdown(self.note)])) + "\n"
        )

    def latex(self) -> str:
        """A float for a document that loads booktabs and graphicx. It shrinks if it is wider than the page."""

        def line(cells: Sequence[str]) -> str:
            written = (rf"\textbf{{{_latex(cell)}}}" if isinstance(cell, Best) else _latex(cell) for cell in cells)
            return " & ".join(written) + r" \\"

        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        lines = [
            f"% {self.name}",
            r"\begin{table*}\centering\small",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            line(self.header),
            r"\midrule",
            *map(line, self.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\caption{{{_latex(f'{self.title}. {self.note}'.rstrip())}}}",
            r"\end{table*}",
        ]
        return "\n".join(lines) + "\n"


def _markdown(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def _latex(text: str) -> str:
    return text.translate(_LATEX)
