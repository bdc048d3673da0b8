"""Ctrl-C and --timeout end a check that would go on for hours, and what is known is still reported."""
import json
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

from harness import MODELS, argument_parser, run_tests


def catches_interrupt(process_id: int) -> bool:
    status = Path(f"/proc/{process_id}/status").read_text()
    caught = next(line for line in status.splitlines() if line.startswith("SigCgt:"))
    return bool(int(caught.split()[1], 16) >> (signal.SIGINT - 1) & 1)


def problems(binary: Path, interrupts: int, timeout: str, cause: str) -> list[str]:
    command = [str(binary), "check", str(MODELS / "designs/delegation.orch"), "--depth", "30", "--format", "json"]
    with subprocess.Popen([*command, "--timeout", timeout], stdout=subprocess.PIPE, text=True) as process:
        while interrupts and not catches_interrupt(process.pid):
            time.sleep(0.01)
        for _ in range(interrupts):
            process.send_signal(signal.SIGINT)
            time.sleep(0.001)
        output, _ = process.communicate()
    if process.returncode != 3:
        return [f"want exit 3, got {process.returncode}"]
    result = next(each for each in json.loads(output)["results"] if each["name"] == "enforcement")
    return [] if result["verdict"] == "unknown" and cause in result["limitation"] else [f"got {result}"]


def main() -> None:
    binary = argument_parser(__doc__).parse_args().orcheck.binary
    run_tests([("Ctrl-C", partial(problems, binary, 1, "600", "interrupted")),
               ("Ctrl-C, delivered twice", partial(problems, binary, 2, "600", "interrupted")),
               ("--timeout", partial(problems, binary, 0, "0.5", "Time ran out"))])


if __name__ == "__main__":
    main()
