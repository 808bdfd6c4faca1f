"""The manual is held to the real commands and functions."""

import re
from pathlib import Path

import click
import pytest

import reqcore
from reqcore.cli.main import main
from tests.render.builders import all_text

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join((DOCS / it).read_text("utf-8") for it in ("commands.md", "award.md"))
README = (DOCS.parent / "README.md").read_text(encoding="utf-8")
PYTHON = (DOCS / "python.md").read_text(encoding="utf-8")
USAGES = {
    usage.split()[0]: usage
    for table in re.findall(r"^\| Command \|.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    for usage in re.findall(r"^\| `([^`]+)`", table, re.MULTILINE)
}
SHARED_OPTIONS = set(re.findall(r"^\| `(--[\w-]+)`", MANUAL, re.MULTILINE))
CONTEXT = click.Context(main)


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_manual_lists_every_command_and_no_other():
    assert set(USAGES) == set(main.list_commands(CONTEXT))


@pytest.mark.parametrize("name", main.list_commands(CONTEXT))
def test_a_command_has_help_and_just_the_options_that_the_manual_gives(name):
    command = main.get_command(CONTEXT, name)
    options = [it for it in command.params if isinstance(it, click.Option)]
    assert command.help
    assert all(option.help for option in options)
    real, documented = {it.opts[0] for it in options}, set(re.findall(r"--[\w-]+", USAGES[name]))
    assert real - SHARED_OPTIONS <= documented <= real


def test_the_documented_commands_run_in_order(reqcost, examples):
    lines = [line for block in blocks(MANUAL, "sh") for line in block.splitlines()]
    assert len(lines) > 20
    for line in lines:
        assert reqcost(line.removeprefix("reqcost ")).output


def test_the_walkthrough_ends_ready_to_bid_with_the_files_that_it_lists(reqcost, examples):
    page = (DOCS / "walkthrough.md").read_text("utf-8")
    for line in "".join(blocks(page, "sh")).splitlines():
        assert reqcost(line.removeprefix("reqcost ")).output
    assert "Ready to bid." in reqcost("show").stdout
    listed = re.findall(r"^\| `(\S+)`", page, re.MULTILINE)
    assert sorted(it.name for it in Path("out").iterdir()) == sorted(listed)
    client = all_text(Path("out/register-client.docx").read_bytes())
    assert "Please send Exhibit C" in client
    assert "Leave out the weekly status report." in client


def test_the_documented_python_runs(examples, capsys):
    assert set(re.findall(r"^\| `(\w+)", PYTHON, re.MULTILINE)) >= set(reqcore.__all__)
    exec("\n".join(blocks(PYTHON, "python")), {})
    assert float(capsys.readouterr().out.splitlines()[0]) > 0
    assert Path("out/register.docx").exists()


def test_the_readmes_command_prints_the_rows_that_it_shows(reqcost, examples):
    [line] = [it for it in blocks(README, "sh") if "analyze" in it]
    summary = reqcost(line.partition("bin/reqcost ")[2]).stdout
    shown = re.findall(r"^  R\d+ (.+)", blocks(README, "text")[0], re.MULTILINE)
    assert shown
    assert all(name in summary for name in shown)
    assert Path("out/cost.png").exists()


def test_the_readmes_python_runs(examples, capsys):
    exec(blocks(README, "python")[0], {})
    assert float(capsys.readouterr().out) > 0


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda it: it.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).replace(" ", "-").lower() for it in headings
            ]
