"""The manual is held to the real commands and functions."""

import re
from pathlib import Path

import click
import pytest

import reqcore
from bot.main import main as bot
from reqcore.cli.main import main
from tests.render.builders import all_text

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
README = (DOCS.parent / "README.md").read_text(encoding="utf-8")
COMMANDS = (DOCS / "commands.md").read_text(encoding="utf-8")
PYTHON = (DOCS / "python.md").read_text(encoding="utf-8")
CONTEXT = click.Context(main)


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def commands_under(group):
    for name in group.list_commands(CONTEXT):
        command = group.get_command(CONTEXT, name)
        yield command
        if isinstance(command, click.Group):
            yield from commands_under(command)


def options_of(command):
    return [it for it in command.params if isinstance(it, click.Option)]


def test_the_manual_lists_every_command_and_no_other():
    first_cells = re.findall(r"^\| (`\w.*?) \|", COMMANDS, re.MULTILINE)
    listed = re.findall(r"`(\w+)`", "".join(first_cells))
    assert sorted(listed) == sorted(main.list_commands(CONTEXT))


def test_every_command_and_option_has_help():
    for command in commands_under(main):
        assert command.help
        assert all(option.help for option in options_of(command)), command.name


def test_the_manual_names_every_option_and_no_other():
    commands = (*commands_under(main), bot)
    spellings = [{*it.opts, *it.secondary_opts} for each in commands for it in options_of(each)]
    # These pages are about the training and the benchmarks, which have options of their own.
    pages = (it for it in PAGES if it.stem not in ("accuracy", "model-card", "speed"))
    # An indented block holds another program's command.
    text = re.sub(r"(?m)^ {4}.*", "", "".join(it.read_text("utf-8") for it in pages))
    named = set(re.findall(r"--\w[\w-]*", text)) - {"--help", "--restart"}
    assert named <= set().union(*spellings)
    assert not [it for it in spellings if it.isdisjoint(named)]


def test_the_documented_commands_run_in_order(reqcost, examples):
    pages = ((DOCS / it).read_text("utf-8") for it in ("commands.md", "review.md", "award.md"))
    lines = "".join(blocks("".join(pages), "sh")).splitlines()
    assert len(lines) > 15
    for line in lines:
        assert reqcost(line.removeprefix("reqcost ")).output


def test_the_documented_tables_are_read(reqcost):
    page = (DOCS / "tables.md").read_text("utf-8")
    names = "register.csv", "norms.csv", "actuals.csv", "settings.toml"
    for name, text in zip(names, blocks(page, "(?:csv|toml)"), strict=True):
        Path(name).write_text(text)
    reqcost("norms norms.csv")
    reqcost("actuals actuals.csv")
    summary = reqcost("new register.csv --register --assumptions settings.toml").stdout
    assert "Site diary" in summary
    assert "18 to 24 months" in summary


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
    "page",
    [*PAGES, *DOCS.parent.glob("C*.md"), DOCS.parent / "benchmarks" / "README.md"],
    ids=lambda it: str(it.relative_to(DOCS.parent)),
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
