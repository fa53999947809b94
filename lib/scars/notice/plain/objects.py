"""What a ban is about: its verbs and their objects → rules, before any condition is added."""

from __future__ import annotations

from scars.notice.plain import practices, things
from scars.notice.plain.clauses import is_act
from scars.notice.plain.tokens import JOINS, VERBS, Token, roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Rule

_STAGES = ["git add", "git commit"]
_TAKE_FLAGS = {"--no-verify": practices.ACTS["skip_hooks"]}


def banned(tokens: list[Token]) -> list[Rule]:
    """A rule for each item of a list that is wholly understood. An item without a verb has that of the one before."""
    items = _items(tokens)
    verbs = set() if _verbs(items[0]) else _verbs(items[-1]) & {*VERBS, "commit"}  # German has it last
    rules: list[Rule] = []
    waiting: set[str] = set()  # the "read" of "read or write X"
    for number, item in enumerate(items):
        own = _verbs(item)
        if own and roles(item) <= {*VERBS}:
            waiting |= own
            continue
        if own:
            verbs, waiting = own | waiting, set()
        item = _only_the_example(item, verbs)
        if roles(item) == {"flag"} and "flag" in roles(items[number - 1]):  # "curl -v or --trace"
            item = items[number] = [token for token in items[number - 1] if token.role == "command"] + item
        item = _without_its_plural(item)
        if roles(item) <= {*things.THINGS, *VERBS, "practice", "file", "existing", "such_as", "heading"}:
            rules += _rules(item, verbs)
        elif "such_as" in roles(item):
            verbs = {"unknown"}
        elif not own and (number == 0 or roles(item) & {*things.THINGS}):
            verbs = {"unknown"}  # "never log tokens or `password`"
    has_keyword = any(token.role == "name" and token.text in things.listed("keywords") for token in tokens)
    if has_keyword or "code" in roles(tokens):  # in a list of code, `find` is no program for the agent to run
        return [rule for rule in rules if " " in rule.get("commands", [" "])[0]]
    return rules


def _items(tokens: list[Token]) -> list[list[Token]]:
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token.role in JOINS:
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item] or [[]]


def _only_the_example(item: list[Token], verbs: set[str]) -> list[Token]:
    if "such_as" not in roles(item):
        return item
    if verbs == {"commit"}:  # "never commit build output such as `dist/`"
        return [token for token in item if token.role == "path"]
    if verbs <= {"run", "use"} and item[-1].role == "command":  # "never run destructive commands like `rm -rf`"
        return item[-1:]
    return item


def _without_its_plural(item: list[Token]) -> list[Token]:
    """It only says what they are: "`!` assertions"."""
    if len(item) < 2 or item[-2].role not in ("code", "name"):
        return item
    is_plural = item[-1].role == "word" and item[-1].text.endswith("s")
    return item[:-1] if is_plural else item


def _verbs(item: list[Token]) -> set[str]:
    return {token.role for token in item if token.role in VERBS} | {token.text for token in item if is_act(token)}


def _rules(item: list[Token], verbs: set[str]) -> list[Rule]:
    named = [token for token in item if token.role in (*things.THINGS, "practice")]
    objects = [token for token in named if not is_act(token)]
    acts = list(dict.fromkeys(token.text for token in named if is_act(token)))
    if "unknown" in verbs:
        return []
    if not objects:
        return [] if "file" in roles(item) else _act_rules(acts, verbs)
    if objects[-1].role == "flag":
        return _flag_rules(objects, acts)
    if len(objects) > 1:
        return []
    rules = _object_rules(objects[0], verbs, "file" in roles(item))
    for rule in rules:
        is_history = any("migrat" in glob for glob in rule.get("files", []))  # which grows by new files
        if rule["before"] == "edit" and "create" in verbs and verbs.isdisjoint(("edit", "write")):
            rule["existing"] = False
        elif rule["before"] == "edit" and "create" not in verbs and (is_history or "existing" in roles(item)):
            rule["existing"] = True
    return rules


def _act_rules(acts: list[str], verbs: set[str]) -> list[Rule]:
    if acts == ["work"]:
        return [{"before": "edit"}]  # worth something only with a branch
    special = [act for act in acts if act not in practices.EVERYDAY_ACTS] or acts
    is_done_to_it = verbs & {"edit", "delete", "read", "write"} and special != ["co_author"]  # "never edit a PR"
    if len(special) != 1 or special[0] in ("branch", "work") or is_done_to_it:
        return []
    return [{"before": "run", "commands": list(practices.ACTS[special[0]])}]


def _flag_rules(objects: list[Token], acts: list[str]) -> list[Rule]:
    flag = objects[-1].text
    commands = [token.text for token in objects if token.role == "command"]
    commands += [command for act in acts for command in practices.ACTS.get(act, [])]
    if flag in _TAKE_FLAGS:
        return [{"before": "run", "commands": list(_TAKE_FLAGS[flag])}]
    if not commands and not flag.startswith("--"):
        return []
    return [{"before": "run", "commands": [f"{command} {flag}" for command in commands] or [flag]}]


def _object_rules(thing: Token, verbs: set[str], is_file: bool) -> list[Rule]:
    about_files = bool(verbs & {"edit", "create", "delete", "read", "access"}) or is_file
    if thing.role == "practice" and thing.text in practices.FILES:
        return _file_rules(practices.FILES[thing.text], verbs)
    if thing.role == "path" or ((about_files or "commit" in verbs) and _could_be_a_file(thing, is_file)):
        if verbs == {"run"} and thing.text.endswith(".sh"):
            return [{"before": "run", "commands": [thing.text]}]
        return _file_rules(things.as_globs(thing.text), verbs)
    if about_files or thing.text.endswith("/") or verbs - {"use", "run", "write", "commit"}:
        return []
    if thing.role == "command":
        command = things.as_command(thing.text)
        return [{"before": "run", "commands": [command]}] if command and verbs <= {"use", "run"} else []
    if thing.role == "name" and ":" in thing.text:  # a script of the project
        return [{"before": "run", "commands": [f"* {thing.text}", f"* run {thing.text}"]}]
    if thing.text.startswith("mcp__"):
        return [{"before": "tool", "tools": [thing.text]}]
    found = practices.CODE.get(thing.text) if thing.role == "practice" else things.as_regex(thing.text)
    if thing.role == "name" and "lint" not in thing.text and (found is None or "-" in thing.text):
        found = things.as_import(thing.text) if "use" in verbs else None
    if found is None:
        return []
    return [{"before": "edit", "files": list(found[1]), "adds": found[0]}]


def _could_be_a_file(thing: Token, is_file: bool) -> bool:
    is_hidden = thing.text.startswith((".", "*.")) and thing.text not in (".only", ".skip")
    return " " not in thing.text and "(" not in thing.text and (is_hidden or (is_file and thing.role == "name"))


def _file_rules(globs: list[str], verbs: set[str]) -> list[Rule]:
    rules: list[Rule] = []
    if verbs & {"edit", "write", "create", "access"}:
        rules.append({"before": "edit", "files": list(globs)})
    elif "delete" in verbs:
        rules.append({"before": "run", "commands": ["rm", "git rm"], "files": list(globs)})
    if verbs & {"read", "access"}:
        rules.append({"before": "read", "files": list(globs)})
    if verbs & {"commit", "push"}:
        rules.append({"before": "run", "commands": list(_STAGES), "files": list(globs)})
    for rule in rules:
        if globs and globs[0].startswith(".env") and not globs[0].endswith(("example", "sample", "template")):
            rule["except"] = [f"* {glob}" if rule["before"] == "run" else glob for glob in practices.ENV_EXAMPLES]
    return rules if globs else []
