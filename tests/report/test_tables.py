from morphkey.report.tables import Best, Table

TABLE = Table("Table 9", "50% & more", ["Word", "Score"], [[r"[a|b]# \input{x}$ <i>", Best("1.5 ± 0.1")]], "A_note.")


def test_markdown_leaves_cells_as_text():
    assert TABLE.markdown().splitlines()[2:5] == [
        "| Word | Score |",
        "|---|--:|",
        r"| \[a\|b\]# \\input{x}\$ \<i\> | **1.5 ± 0.1** |",
    ]


def test_latex_leaves_cells_as_text():
    lines = TABLE.latex().splitlines()
    row = r"{[}a\textbar{}b{]}\# \textbackslash{}input\{x\}\$ \textless{}i\textgreater{} & \textbf{1.5 $\pm$ 0.1} \\"
    assert row in lines
    assert r"\caption{50\% \& more. A\_note.}" in lines
