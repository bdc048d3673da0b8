"""The editors' grammars: they scope a sample rightly, and know the same keywords as the lexer and the parser."""
import json
import re
from pathlib import Path

from harness import ROOT, Json, argument_parser, run_tests

EXTENSION = ROOT / "editors/vscode"
BUILT_IN_NAMES = {"bool", "int", "string", "time"}

SAMPLE = r'''/// doc
const MAX_N = 1_000 // if "x"
/* var
*/ var last: set[Order] = none # note
if count(Pay(item: x.step)) in 0..last' { reject unmet format }
call "a//#\" is iffy
time: time within 15min
'''
SCOPES = [
    ("/// doc", "comment.line.documentation"), ("const", "storage.type"), ("MAX_N", "variable.other.constant"),
    ("=", "keyword.operator"), ("1_000", "constant.numeric"), ('// if "x"', "comment.line.double-slash"),
    ("/* var\n*/", "comment.block"), ("var", "storage.type"), ("set", "support.type"), ("Order", "entity.name.type"),
    ("=", "keyword.operator"), ("none", "constant.language"), ("# note", "comment.line.number-sign"),
    ("if", "keyword.control"), ("count", "support.function"), ("Pay", "entity.name.type"),
    ("in", "keyword.operator.word"), ("0", "constant.numeric"), ("..", "keyword.operator"), ("'", "keyword.operator"),
    ("reject", "keyword.control"), ("unmet", "support.constant.reason"), ("call", "keyword.other"),
    ('"a//#\\"', "string.quoted.double"), ("is", "keyword.other"),
    ("time", "support.type"), ("within", "keyword.other"), ("15min", "constant.numeric"),
]


def read_json(path: Path) -> Json:
    document: Json = json.loads(path.read_text())
    return document


def textmate_rules() -> list[Json]:
    """Found as VS Code finds them, through the manifest."""
    entry = read_json(EXTENSION / "package.json")["contributes"]["grammars"][0]
    return list(read_json(EXTENSION / entry["path"])["patterns"])


def keywords_of_language() -> set[str]:
    names = ("lexer.cpp", "parser.cpp", "log_parser.cpp")
    source = "".join((ROOT / "frontend/syntax" / name).read_text() for name in names)
    lists = re.findall(r"(?:reserved_words\[\] = |const Contents \w+\{[^{]*)\{([^}]*)\}", source)
    return {*re.findall(r'"([a-z_]+)"_t', source), *re.findall(r'"(\w+)"', "".join(lists)), *BUILT_IN_NAMES}


def same_keywords(known: set[str]) -> list[str]:
    wanted = keywords_of_language()
    return ([f"'{word}' is missing" for word in sorted(wanted - known)]
            + [f"'{word}' is no keyword" for word in sorted(known - wanted)])


def textmate_keywords() -> list[str]:
    patterns = " ".join(rule.get("match", "") for rule in textmate_rules())
    return same_keywords(set("|".join(re.findall(r"\\b(?:\(\?:)?([a-z_|]+)\)?\\b", patterns)).split("|")))


def vim_keywords() -> list[str]:
    script = (ROOT / "editors/nvim/syntax/orch.vim").read_text()
    return same_keywords(set(" ".join(re.findall(r"^syntax keyword \w+ (.*)", script, re.MULTILINE)).split()))


def sample() -> list[str]:
    rules = textmate_rules()
    # As in TextMate, the earliest match wins, and of those the first rule.
    patterns = [rule.get("match") or rf"{rule['begin']}[\s\S]*?{rule['end']}" for rule in rules]
    scanner = re.compile("|".join(f"({pattern})" for pattern in patterns))
    found = [(match[0], rules[(match.lastindex or 0) - 1]["name"].removesuffix(".orch"))
             for match in scanner.finditer(SAMPLE)]
    return [] if found == SCOPES else [f"the scopes are {found}"]


def manifest() -> list[str]:
    package = read_json(EXTENSION / "package.json")
    language, grammar = package["contributes"]["languages"][0], package["contributes"]["grammars"][0]
    checks = {"main": (EXTENSION / package["main"]).is_file(),
              "language": grammar["language"] == language["id"],
              "scopeName": read_json(EXTENSION / grammar["path"])["scopeName"] == grammar["scopeName"],
              "configuration": read_json(EXTENSION / language["configuration"])["comments"]["lineComment"] == "//"}
    return [f"'{field}' does not fit the files" for field, fits in checks.items() if not fits]


if __name__ == "__main__":
    argument_parser(__doc__).parse_args()
    run_tests((test.__name__, test) for test in (sample, textmate_keywords, vim_keywords, manifest))
