"""Word's equations (OMML), written on one line as a teacher would type them."""

from xml.etree.ElementTree import Element

from grader.formats.scheme_files.characters import bracketed, subscript, superscript
from grader.formats.scheme_files.word_xml import NOT_SHOWN, M, name_of


def equation_text(element: Element) -> str:
    name = name_of(element)
    if name in NOT_SHOWN:
        return ""
    match name:
        case "t":
            return element.text or ""
        case "f":
            return f"{bracketed(_part(element, 'num'))}/{bracketed(_part(element, 'den'))}"
        case "sSup" | "sSub" | "sSubSup":
            return _part(element, "e") + _scripts(element)
        case "sPre":
            return _scripts(element) + _part(element, "e")
        case "rad":
            return f"{superscript(_part(element, 'deg'))}√({_part(element, 'e')})"
        case "d":
            inside = _sign(element, "sepChr", "|").join(_parts(element, "e"))
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
        case "func":
            argument = _part(element, "e")
            return _part(element, "fName") + (argument if argument.startswith("(") else f"({argument})")
        case "nary":
            return f"{_sign(element, 'chr', '∫')}{_scripts(element)} {_part(element, 'e')}"
        case "groupChr":  # Such as the arrow of a reaction, with its conditions above it.
            return f" {_sign(element, 'chr', '')} {bracketed(_part(element, 'e'))} "
        case "eqArr":
            return ", ".join(_parts(element, "e"))
        case "m":
            rows = [" ".join(_parts(row, "e")) for row in element.findall(f"{M}mr")]
            return ", ".join(rows)
    return _in_a_row(element)


def _in_a_row(element: Element) -> str:
    text = ""
    follows_fraction = False
    for child in element:
        piece = equation_text(child)
        if not piece:
            continue
        # Without a space, 2½ would read as 21/2, and ½x as 1/2x.
        touches_fraction = follows_fraction or name_of(child) == "f"
        if touches_fraction and text[-1:].isalnum() and piece[0].isalnum():
            text += " "
        text += piece
        follows_fraction = name_of(child) == "f"
    return text


def _parts(element: Element, name: str) -> list[str]:
    return [equation_text(part).strip() for part in element.findall(M + name)]


def _part(element: Element, name: str) -> str:
    return "".join(_parts(element, name))


def _scripts(element: Element) -> str:
    return subscript(_part(element, "sub")) + superscript(_part(element, "sup"))


def _sign(element: Element, name: str, default: str) -> str:
    setting = element.find(f"{element.tag}Pr/{M}{name}")
    return default if setting is None else setting.get(f"{M}val", "")
