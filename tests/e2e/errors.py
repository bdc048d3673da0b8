"""Check that each model in models/errors is refused on the line marked `// error`.

With `// error: WORD`, the message or its hint must name that word.
"""
import re
from functools import partial
from pathlib import Path

from harness import MODELS, Orcheck, argument_parser, run_tests


def problems(orcheck: Orcheck, model: Path) -> list[str]:
    marks = [(number, mark[1]) for number, line in enumerate(model.read_text().splitlines(), 1)
             if (mark := re.search(r"// error:? *(.*)", line))]
    if not marks:
        return ["no line is marked"]
    done = orcheck.run(["check", model.name], model.parent)
    # The file's name and the quoted source line do not count as naming the word.
    said = "\n".join(line for line in done.stderr.splitlines() if "// error" not in line).replace(model.name, "")
    return [f"want exit 2 and an error on line {number} that names '{word}'; got exit {done.returncode}:\n{done.stderr}"
            for number, word in marks
            if done.returncode != 2 or word not in said
            or not re.search(rf"{re.escape(model.name)}:{number}:\d+: error:", done.stderr)]


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((model.name, partial(problems, orcheck, model)) for model in sorted(MODELS.glob("errors/*.orch")))


if __name__ == "__main__":
    main()
