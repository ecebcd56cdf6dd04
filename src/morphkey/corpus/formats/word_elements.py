"""The names, values and text of a Word document's elements, whichever edition's namespace they are in."""

from morphkey.corpus.formats.markup import Element

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def is_on(switch: Element | None) -> bool:
    return switch is not None and value_of(switch) not in ("0", "false", "off")


def value_of(element: Element, attribute: str = "val") -> str:
    return element.get(str(element.tag).removesuffix(name_of(element)) + attribute, "")


def text_in(block: Element) -> str:
    pieces = (
        (each.text or "") if (name := name_of(each)) in ("t", "sym") else "\n" if name == "p" else _SIGNS.get(name, "")
        for each in block.iterdescendants()
    )
    return "".join(pieces)


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
