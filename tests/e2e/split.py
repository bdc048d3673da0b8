"""Check that passport.orch, split into several files, gives the same results, with each location in the right file."""
import re
from functools import partial
from pathlib import Path

from harness import MODELS, Json, Orcheck, argument_parser, run_tests
from verdicts import read_cases

WHOLE = MODELS / "designs/passport.orch"
SPLIT = MODELS / "designs/passport/main.orch"
PLACE = re.compile(r"([\w./]+\.orch):(\d+)")


def source_line(model: Path, file: str, line: int) -> str:
    """What a location points at. This is the same in both models only if its file and line are right."""
    lines = (model.parent / file).read_text().splitlines()
    return lines[line - 1] if line <= len(lines) else f"{file} has no line {line}"


def summary(model: Path, result: Json) -> Json:
    place = result.get("location")
    trace = result.get("trace") or {}
    return {
        "verdict": result["verdict"],
        "depth": result.get("depth"),
        "steps": [(step["name"], step.get("fields"), step.get("accepted"), step.get("changes"))
                  for step in trace.get("steps", [])],
        "explanation": PLACE.sub(lambda at: source_line(model, at[1], int(at[2])), result.get("explanation") or ""),
        "location": place and (source_line(model, place["file"], place["line"]), place["column"]),
    }


def problems(orcheck: Orcheck, flags: list[str]) -> list[str]:
    whole_code, whole = orcheck.check(WHOLE, flags)
    split_code, split = orcheck.check(SPLIT, flags)
    if (whole_code, list(whole)) != (split_code, list(split)):
        return [f"want exit {whole_code} and {list(whole)}, got exit {split_code} and {list(split)}"]
    found = [f"{name} is refuted at no location" for name, result in split.items()
             if result["verdict"] == "refuted" and not result.get("location")]
    for name in whole:
        want, got = summary(WHOLE, whole[name]), summary(SPLIT, split[name])
        found += [f"the {key} of {name}: want {want[key]}, got {got[key]}" for key in want if want[key] != got[key]]
    return found


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((" ".join(case.flags), partial(problems, orcheck, case.flags))
              for case in read_cases(WHOLE.with_suffix(".expect")))


if __name__ == "__main__":
    main()
