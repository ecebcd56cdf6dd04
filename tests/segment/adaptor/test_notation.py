import pytest

from morphkey import InputError
from morphkey.segment.adaptor.grammar import WORD_END, Adaptor, terminal
from morphkey.segment.adaptor.notation import built_in_grammars, load_grammar, read_grammar

GOOD = """1 1 Word --> Stem
2 1 Word --> Stem Suffix
1 0.25 30 Stem --> Chars
Suffix --> Chars
1 1 Chars --> Char
1 1 Chars --> Char Chars
"""


def test_numbers_are_weight_discount_and_concentration_and_usual_names_are_morphs():
    grammar = read_grammar(GOOD)
    assert [rule.weight for rule in grammar.rules[:2]] == [1, 2]
    assert grammar.adaptors == {"Stem": Adaptor(0.25, 30), "Suffix": Adaptor(None, None)}
    assert grammar.roles == {"Stem": "stem", "Suffix": "suffix"}


def test_declared_morphs_replace_the_usual_ones():
    assert read_grammar("# A comment\n@morph Stem Suffix # and another\n" + GOOD).roles == {
        "Stem": "morph",
        "Suffix": "morph",
    }


def test_letters_are_joined_and_normalised_and_a_repeated_rule_adds_up():
    grammar = read_grammar(GOOD + 'Suffix --> e\u0301 ʼ\n3 Suffix --> "É\'"\n')
    assert grammar.rules[-1][:3] == ("Suffix", (terminal("é'"),), 4)


def test_what_py_cfg_allows_is_read():
    grammar = read_grammar("0 1 W --> A B\n0 1 A --> iglu\n1 1 A --> fffe4b01 a\n2 1 B --> mi\n")
    assert [(rule.weight, rule.children) for rule in grammar.rules[1:3]] == [
        (1, (terminal("iglu"),)),
        (1, (terminal("ŋa"),)),
    ]
    assert grammar.roles == {"A": "morph", "B": "morph"}


def test_an_edge_is_no_part_of_a_morph():
    grammar = read_grammar(GOOD.replace("Suffix --> Chars", "Suffix --> Chars $$$"))
    assert list(grammar.roles.values()) == ["stem", "suffix"]
    assert not any(terminal(WORD_END) in grammar.descendants(name) for name in grammar.roles)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "grammar").write_bytes(GOOD.replace("\n", " " + line_end).replace(" -->", "\t-->").encode(encoding))
    assert load_grammar(str(tmp_path / "grammar")) == read_grammar(GOOD)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Stem -> Chars", "not a rule"),
        ("Stem --> ", "not a rule"),
        ("Stem --> Chars --> Char", "not a rule"),
        ("one Stem --> Chars", "Only numbers"),
        ("1 1 --> Chars", "cannot be a parent"),
        ("-1 Stem --> Char", "out of range"),
        ("nan Stem --> Char", "out of range"),
        ("1 2 Stem --> Char", "out of range"),
        ("1 1 Stem --> Char", "another discount"),
        ("Stem --> Charss", "Did you mean Chars"),
        ("Stem --> Chars $$", r"Did you mean \$\$\$"),
        ("Stem --> chars", "Did you mean Chars"),
        ("Stem --> Ng", "double quotes"),
        ("Stem --> X", "X has no rule"),
        ("@stem Stme", "Did you mean Stem"),
        ("@root Stem", "does not name morphs"),
        ("Sufix --> Chars", "cannot be reached"),
        ("Stem --> Stem Char", "adapted, so it cannot hold itself"),
        ("Suffix --> Char Word", "adapted, so it cannot hold itself"),
        ("Stem --> Suffix", "holds the morph Suffix"),
        ("1 1 Word --> Word", "without adding a letter"),
        ("1 1 Loop --> a Loop\n1 1 Word --> Loop", "never comes down to letters"),
        ("Stem --> Edge Char\n1 1 Edge --> ^^^", "edge deep inside"),
    ],
)
def test_a_fault_is_refused_with_its_line(line, message):
    with pytest.raises(InputError, match=message) as caught:
        read_grammar(GOOD + line, "mine.txt")
    assert (caught.value.source, caught.value.line) == ("mine.txt", 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "no rules"),
        ("Word --> Char", "which nonterminals are morphs"),
        ("Morph --> " + "Char " * 1500, "at most 60 children"),
        ("".join(f'Morph --> "{number}" Char\n' for number in range(600)), "at most 200 nonterminals"),
    ],
)
def test_a_grammar_that_is_of_no_use_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_grammar(text)


def test_an_unknown_name_lists_the_built_in_grammars():
    assert len(built_in_grammars()) == 12
    with pytest.raises(InputError, match="prefix-stem-suffix"):
        load_grammar("PrStSu+SM")
