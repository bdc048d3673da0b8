"""Check the formats for CI services, for `check` and for `diff`."""
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

from project import COUNTER, REFUND, Project, run_in_projects

MARKUP = "<b>&amp; ]]> ```` @team [a](b) {0} \x1b[31m\x01"
ODD_PATH = 's/a <i>"&`%#\x1b\n.orch'
CHECK = ("check", "s", "-D", "TOP=3")
DIFF = ("diff", "refund.orch", "refund.orch", "--old-define", "BUG=4", "--new-define", "BUG=6")


def write_models(project: Project) -> None:
    project.write(ODD_PATH, COUNTER.replace("invariant", f"/// {MARKUP}\ninvariant"))
    project.write("s/broken.orch", f"const = 1 // {MARKUP}")
    project.write("s/known.orch", COUNTER + "expect refuted small\nworld { step stuck when n > TOP { n = 0 } }")
    project.write("refund.orch", REFUND)


def junit(project: Project) -> None:
    write_models(project)
    assert project.run(2, *CHECK, "--format", "junit", "--output", "out.xml").stdout == ""
    root = ElementTree.parse(project.folder / "out.xml").getroot()
    assert [(suite.get("failures"), suite.get("errors")) for suite in root] == [("1", "0"), ("0", "1"), ("0", "0")]
    assert root.get("tests") == str(len(root.findall("*/testcase")))
    assert "<b>&amp; ]]>" in root.findtext("*/testcase[@name='small']/failure", "")
    strict = ElementTree.fromstring(project.run(2, *CHECK, "--format", "junit", "--strict").stdout)
    assert strict.find("*/testcase[@name='never_enabled']/failure") is not None
    changes = ElementTree.fromstring(project.run(1, *DIFF, "--format", "junit").stdout)
    assert changes.find("*/testcase[@name='accepted']/failure[@type='incomparable']") is not None


def sarif(project: Project) -> None:
    write_models(project)
    run, = json.loads(project.run(2, *CHECK, "--format", "sarif").stdout)["runs"]
    assert [(result["ruleId"], result["level"]) for result in run["results"]] == [
        ("small", "error"), ("not_checked", "error"), ("never_enabled", "warning")]
    assert not run["invocations"][0]["executionSuccessful"] and "suppressions" not in json.dumps(run)
    known, = run["invocations"][0]["toolExecutionNotifications"]
    assert "small is refuted as expected" in known["message"]["text"]
    assert all(rule[part]["text"] for rule in run["tool"]["driver"]["rules"]
               for part in ("shortDescription", "fullDescription", "help"))
    flaw = run["results"][0]
    place = flaw["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w/.%]+", place["artifactLocation"]["uri"])
    assert (unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]) == (ODD_PATH, 4)
    assert "[a] (b) {{0}}" in flaw["message"]["text"]
    steps = flaw["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps] == [2, 2, 2, 4]
    change = json.loads(project.run(1, *DIFF, "--format", "sarif").stdout)["runs"][0]["results"][0]
    assert (change["ruleId"], len(change["codeFlows"])) == ("accepted", 2)


def markdown(project: Project) -> None:
    write_models(project)
    text = project.run(2, *CHECK, "--format", "markdown").stdout
    assert "@team" in text and "**error**" in text and "**refuted as expected**" in text and "<details>" in text
    prose = re.sub(r"(?ms)^(`{3,})text$.*?^\1`*$", "", text)
    prose = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", prose)
    assert not re.search(r"@team|<b>|<i>|`|\.orch", prose), prose
    assert "**incomparable** `accepted`" in project.run(1, *DIFF, "--format", "markdown").stdout
    for number in range(300):
        project.write(f"many/{'long_name_' * 15}{number:03}.orch", f"invariant holds: {number} < 299")
    text = project.run(1, "check", "many", "--format", "markdown").stdout
    assert len(text) <= 65_536 and "**refuted** `holds`" in text and "no room here" in text


def html(project: Project) -> None:
    write_models(project)
    page = project.run(2, *CHECK, "--format", "html").stdout
    assert page.lower().count("<!doctype html>") == 1 and "known.orch" in page and "broken.orch" in page
    assert "incomparable" in project.run(1, *DIFF, "--format", "html").stdout
    assert "missing.orch" in project.run(2, "diff", "missing.orch", "refund.orch", "--format", "html").stdout


def no_control_character_gets_through(project: Project) -> None:
    write_models(project)
    for form in ("text", "json", "junit", "sarif", "markdown"):
        done = project.run(2, *CHECK, "--format", form)
        assert not re.search(r"[\x00-\x08\x0b-\x1f]", done.stdout + done.stderr), form


if __name__ == "__main__":
    run_in_projects(junit, sarif, markdown, html, no_control_character_gets_through)
