"""The stored scenarios alone, without random runs, catch every mistake that is planted in the example safeguards."""
import shlex
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import EXAMPLES, Failure, Orcheck, argument_parser, run_tests
from refund_mutants import JAVASCRIPT_MUTANTS, PYTHON_MUTANTS, Edits

EXAMPLE = EXAMPLES / "refund"
MODEL = str(EXAMPLE / "refund.orch")


@dataclass(frozen=True)
class Language:
    name: str
    suffix: str
    interpreter: list[str]
    mutants: dict[str, Edits]

    def command(self, folder: Path) -> str:
        return shlex.join([*self.interpreter, str(folder / f"refund_adapter{self.suffix}")])

    def sources(self, edits: Edits) -> dict[str, str]:
        files = {path.name: path.read_text() for path in EXAMPLE.glob(f"refund_*{self.suffix}")}
        for old, new in edits.items():
            if (count := sum(text.count(old) for text in files.values())) != 1:
                raise Failure(f"{old!r} occurs {count} times")
            files = {name: text.replace(old, new) for name, text in files.items()}
        return files


PYTHON = Language("Python", ".py", [sys.executable, "-BS"], PYTHON_MUTANTS)
JAVASCRIPT = Language("JavaScript", ".mjs", ["node"], JAVASCRIPT_MUTANTS)
LANGUAGES = [PYTHON, JAVASCRIPT]


def conform(orcheck: Orcheck, language: Language, edits: Edits) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in language.sources(edits).items():
            (folder / file).write_text(text)
        done = orcheck.run(["conform", MODEL, "--run", language.command(folder), "--runs", "0",
                            "--scenarios", str(EXAMPLE / "scenarios")], folder)
    if done.returncode != (1 if edits else 0):
        return [f"exit {done.returncode}\n{done.stdout}{done.stderr}"]
    return []


def main() -> None:
    orcheck = argument_parser(__doc__).parse_args().orcheck
    run_tests((f"{language.name}, {name}", partial(conform, orcheck, language, edits))
              for language in LANGUAGES for name, edits in [("correct", {}), *language.mutants.items()])


if __name__ == "__main__":
    main()
