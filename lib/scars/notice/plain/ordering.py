"""Tokens as they were said → tokens without asides, and in one word order for every language."""

from __future__ import annotations

from itertools import pairwise

from scars.notice.plain.things import THINGS
from scars.notice.plain.tokens import JOINS, NEGATIONS, OPENS_A_CLAUSE, VERBS, Token, roles

_POSTPOSITIONS = {"before_it": "before", "after_it": "after", "in_it": "in"}


def without_asides(tokens: list[Token]) -> list[Token]:
    """Brackets count if they restrict the rule, or spell out the words before them: "the server (`just dev`)"."""
    kept: list[Token] = []
    aside: list[Token] | None = None
    for token in [*tokens, Token(")", ")")]:
        if token.role == "(" and aside is None:
            aside = []
        elif token.role != ")":
            (kept if aside is None else aside).append(token)
        elif aside is not None:
            _take_in(aside, kept)
            aside = None
    return kept


def _take_in(aside: list[Token], kept: list[Token]) -> None:
    if "edit" in roles(aside) and roles(aside) & {*NEGATIONS}:  # "(generated, do not edit)"
        kept += [Token(";", ";"), *aside, Token(";", ";")]
    elif aside and aside[0].role in (*NEGATIONS, "instead", "except", "unless"):
        kept += [Token(",", ","), *aside]
    elif roles(aside) & {*THINGS} and _spells_out(aside):
        words = 0
        while words < len(kept) and kept[-1 - words].role in ("word", "file", "practice"):
            words += 1
        if 0 < words < len(kept) and kept[-1 - words].role in ("run", "use", "edit", "read", *JOINS):
            kept[-words:] = [token for token in aside if token.role != "such_as"]


def _spells_out(aside: list[Token]) -> bool:
    """Examples of commands are themselves meant. Those of code or files may only show a shape."""
    allowed = ("command", "such_as") if aside[0].role == "such_as" else THINGS
    return roles(aside) <= {*allowed, *JOINS}


def in_one_order(tokens: list[Token]) -> list[Token]:
    """Chinese puts "before", "after" and "in" behind their phrase. An opening "no" is only an outcry."""
    ordered: list[Token] = []
    for token, following in pairwise([*tokens, Token(";", ";")]):
        if token.role in _POSTPOSITIONS:
            _put_in_front(_POSTPOSITIONS[token.role], ordered)
        elif token.role == "asked_not":
            ordered += [Token("unless", ""), Token("asked", token.text), Token(",", ",")]
        elif token.role == "unasked" and following.role == "practice":  # "I didn't ask you to commit"
            ordered += [Token("unless", ""), Token("asked", token.text), Token(",", ","), Token("never", "")]
        elif token.role == "keep_off" or _is_called_read_only(ordered, token, following):
            ordered += [Token("never", ""), Token("edit", "")]
        elif token.role == "only_if":
            ordered += [Token("only", ""), Token("unless", token.text)]
        elif token.role == "instead_it":
            ordered.append(Token("instead", token.text))
        elif token.role == "none" and following.role in (",", ";", "none", "use", "run", *OPENS_A_CLAUSE):
            continue
        elif ordered or token.role not in (",", ";", ":", "and"):
            ordered.append(token)
    return ordered


def _is_called_read_only(before: list[Token], token: Token, following: Token) -> bool:
    ends_the_clause = following.role in (",", ";", ":")
    return token.role == "read_only" and ends_the_clause and bool(roles(before[-1:]) & {"path", "file"})


def _put_in_front(marker: str, ordered: list[Token]) -> None:
    stops = (",", ";", ":", "in", *OPENS_A_CLAUSE, *(VERBS if marker == "in" else ()))
    at = len(ordered)
    while at and ordered[at - 1].role not in stops:
        at -= 1
    start = at - 1 if at and ordered[at - 1].role == "in" else at
    ordered[start:at] = [Token(marker, "")]
