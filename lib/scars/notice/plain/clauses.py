"""Tokens → clauses, each with the phrases that qualify it."""

from __future__ import annotations

from typing import NamedTuple

from scars.notice.plain import practices
from scars.notice.plain.ordering import in_one_order, without_asides
from scars.notice.plain.things import THINGS
from scars.notice.plain.tokens import JOINS, NEGATIONS, OPENS_A_CLAUSE, VERBS, Token, roles


class Clause(NamedTuple):
    main: list[Token]
    phrases: dict[str, list[Token]]  # what follows each of the MARKERS that it has
    is_whole: bool = True  # behind a dash or a comma, it may borrow its subject or object from the clause before


MARKERS = ("before", "after", "unless", "except", "in", "for", "if", "instead")


def clauses(tokens: list[Token]) -> list[Clause]:
    tokens = in_one_order(without_asides(tokens))
    opening, rest = _opening(tokens)
    found = []
    for at, part in enumerate(filter(None, _parts(rest))):
        follows_and = part[0].role == "and"
        clause = _with_phrases(opening + (part[1:] if follows_and else part))
        found.append(clause._replace(is_whole=follows_and or not at))
    return found


def is_act(token: Token) -> bool:
    return token.role == "practice" and (token.text in practices.ACTS or token.text == "work")


def _is_object(token: Token) -> bool:
    return token.role in (*THINGS, "practice")


def _opening(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """A condition in front, such as "in tests," or "before pushing:", holds for the whole sentence."""
    for at, token in enumerate(tokens):
        if token.role == ":" and at and tokens[0].role not in MARKERS and not roles(tokens[:at]) & {*NEGATIONS, *VERBS}:
            label = roles(tokens[:at])
            if label.isdisjoint(("forbidden", "asked", *MARKERS)):
                return _opening(tokens[at + 1 :])
        if token.role in (",", ":") and tokens[0].role in MARKERS:
            return [*tokens[:at], Token(",", ",")], tokens[at + 1 :]
    return [], tokens


def _parts(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        part, ahead = parts[-1], tokens[at + 1 :]
        if token.role == ":" and _awaits_a_list(part):
            continue
        if token.role in (";", ":", "because", "but_rather"):
            parts.append([Token("use", "")] if token.role == "but_rather" else [])
        elif token.role in NEGATIONS and _names_the_alternative(part, token, ahead):
            part.append(Token("instead", token.text))
        elif token.role in JOINS and ahead and _starts_a_clause(token, part, ahead):
            parts.append([token] if token.role == "and" else [])
        elif token.role in JOINS and ahead and _starts_another_ban(part, ahead[0]):
            parts.append([Token("never", "")])
        else:
            part.append(token)
    return parts


def _awaits_a_list(part: list[Token]) -> bool:
    """ "Never commit:" and "before pushing, run:" go on after the colon."""
    last = part[-1] if part else Token("", "")
    return last.role in (*VERBS, *OPENS_A_CLAUSE, "forbidden", "such_as", "file", "asked", "before") or (
        is_act(last) and "word" not in roles(part)
    )


def _names_the_alternative(part: list[Token], negation: Token, ahead: list[Token]) -> bool:
    """The "not" of "use A, not B"."""
    if negation.text == "avoid" or (negation.role == "never" and "use" not in roles(part) and _has_arguments(ahead)):
        return False
    said = [token for token in part if token.role not in JOINS]
    has_object = any(token.role in (*THINGS, "word", "practice") for token in said)
    if not has_object or not ahead or roles(said) & {*NEGATIONS} or said[0].role in MARKERS:
        return False
    return (ahead[0].role in (*THINGS, "word") and ahead[-1].role not in VERBS) or ahead[0].text in practices.CODE


def _has_arguments(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].role == "command" and " " in tokens[0].text


def _starts_a_clause(join: Token, part: list[Token], ahead: list[Token]) -> bool:
    if ahead[0].role in NEGATIONS:
        return not _names_the_alternative(part, ahead[0], ahead[1:])
    if ahead[0].role in ("always", "only") or (join.role == "," and ahead[0].role == "it"):
        return True
    if join.role == "," and part and _is_object(part[-1]) and _is_a_reason(ahead):
        return bool(roles(part) & {*NEGATIONS, "instead"})
    has_object = any(_is_object(token) or token.role == "word" for token in part)
    is_verb = ahead[0].role in VERBS or (is_act(ahead[0]) and "practice" not in roles(part[-1:]))
    in_a_list = join.role == "or" or (join.role == "," and "or" in roles(ahead) and ahead[0].role != "use")
    is_banning = bool(roles(part) & {*NEGATIONS, "instead"})
    return has_object and is_verb and is_banning and not in_a_list


def _is_a_reason(tokens: list[Token]) -> bool:
    """ "..., the backups live on the NAS": a subject and a verb of its own, and no more of a list or a condition."""
    opens_a_sentence = [token.role for token in tokens[:2]] == ["word", "word"]
    return opens_a_sentence and roles(tokens).isdisjoint((*THINGS, "or", "unless", "except", "if", "after"))


def _starts_another_ban(part: list[Token], following: Token) -> bool:
    """In "never push to main or rebase", "to main" is not about the rebase."""
    is_verb = following.role in VERBS or is_act(following)
    return is_verb and "in" in roles(part) and bool(roles(part) & {*NEGATIONS}) and not roles(part) & {"unless", "word"}


def _with_phrases(tokens: list[Token]) -> Clause:
    clause = Clause([], {})
    marker = None
    for token in tokens:
        if marker and _ends_the_phrase(token, marker, clause):
            marker = None
        if marker == "except" and token.role == "if":  # it only narrows the exception, so the rule is safe without it
            break
        if marker == "except" and token.role in ("in", "for") and not clause.phrases["except"]:
            continue
        if token.role in MARKERS and not (marker == "unless" and token.role in ("in", "for", "if")):
            marker = token.role
            clause.phrases.setdefault(marker, [])
        elif marker:
            clause.phrases[marker].append(token)
        else:
            clause.main.append(token)
    return clause


def _ends_the_phrase(token: Token, marker: str, clause: Clause) -> bool:
    """A phrase in front of or inside the clause ends where the clause goes on."""
    phrase = clause.phrases[marker]
    if not phrase:
        return False
    if token.role in OPENS_A_CLAUSE and not roles(clause.main) & {*NEGATIONS}:
        return True
    has_verb = any(each.role in VERBS or is_act(each) for each in clause.main)
    if any(map(_is_object, clause.main)) and (has_verb or clause.main[0].role in NEGATIONS):
        return False
    if marker == "unless" and not has_verb:
        return token.role == "," or ("asked" in roles(phrase) and token.role != "asked")
    if marker in ("before", "after"):
        return token.role in (",", "command") or (token.role in VERBS and phrase[-1].role not in JOINS)
    return not has_verb and (token.role in (",", *VERBS) or (is_act(token) and marker == "in"))
