"""Check that each code folder has its own namespace, and includes only what the architecture allows it."""
import re
from functools import partial
from pathlib import Path

from harness import ROOT, run_tests

RUNS = ["model/", "interpret/", "frontend/"]
PROOFS = ["solver/", "encode/", "engine/", "verify/"]

# Beside these, a file may include support/ and its own part. Its part is the longest of these paths that it is in.
MAY_INCLUDE: dict[str, list[str]] = {
    "support/": [],
    "model/": [],
    "interpret/": ["model/"],
    "frontend/": ["model/", "interpret/evaluate.hpp", "interpret/comparison.hpp"],
    "solver/": [],
    "encode/": ["model/", "solver/"],
    "engine/": ["solver/"],
    "engine/certify/": ["solver/"],
    "verify/": [*RUNS, *PROOFS],
    "scenarios/": RUNS,
    "scenarios/generate/": [*RUNS, *PROOFS, "scenarios/scenario.hpp", "scenarios/tally.hpp"],
    "monitor/": RUNS,
    "monitor/logs/": [],
    "report/": ["model/", "interpret/", "scenarios/", "monitor/audit/results.hpp", "verify/results.hpp"],
    "tools/": [*RUNS, "verify/", "scenarios/", "monitor/", "report/", "engine/options.hpp",
               "solver/backends/backend.hpp"],
}
# The installed header fixes the namespace of the library.
OUTSIDE_NAMESPACES = ("tools/api/orcheck.hpp", "tools/api/orcheck.cpp", "tools/cli/main.cpp")
READ_THE_MODEL = ("model", "interpret", "encode", "verify", "monitor")


def part_of(path: Path) -> str:
    return max((part for part in MAY_INCLUDE if path.is_relative_to(ROOT / part)), key=len)


def problems(part: str) -> list[str]:
    allowed = (part, "support/", *MAY_INCLUDE[part])
    sources = sorted(path for path in (ROOT / part).rglob("*.[ch]pp") if part_of(path) == part)
    found = [] if sources else ["has no sources"]
    for path in sources:
        name = path.relative_to(ROOT)
        text = path.read_text(encoding="utf-8")
        has_namespace = re.search(rf"^namespace orcheck::(inline )?{name.parts[0]}\b", text, re.MULTILINE)
        if not has_namespace and str(name) not in OUTSIDE_NAMESPACES:
            found.append(f"{name} is not in the namespace of its folder")
        # A `default:` that goes on would take a new form of the model for an old one.
        if name.parts[0] in READ_THE_MODEL and re.search(r"\bdefault:(?! throw)", text):
            found.append(f"{name} has a `default:` that does not throw")
        for bracket, included in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', text, re.MULTILINE):
            ours = bracket == '"' or (ROOT / included).is_file()
            if ours and (not included.startswith(allowed) or ".." in included):
                found.append(f"{name} may not include {included}")
    return found


def types_defined_twice() -> list[str]:
    """The linker would take the members of one for those of the other, which only shows without the optimiser."""
    places: dict[tuple[str, str], list[str]] = {}
    for path in sorted({path for part in MAY_INCLUDE for path in (ROOT / part).rglob("*.[ch]pp")}):
        text = re.sub(r"(?ms)^namespace \{$.*?^\}  // namespace$", "", path.read_text(encoding="utf-8"))
        namespace = re.search(r"^namespace ([\w: ]+) \{", text, re.MULTILINE)
        for name in re.findall(r"^(?:struct|class) (\w+)(?: final)? (?:\{|: )", text, re.MULTILINE):
            places.setdefault((namespace[1] if namespace else "", name), []).append(str(path.relative_to(ROOT)))
    return [f"{name} is in {' and '.join(paths)}" for (_, name), paths in places.items() if len(paths) > 1]


if __name__ == "__main__":
    run_tests([*((part, partial(problems, part)) for part in MAY_INCLUDE), ("types", types_defined_twice)])
