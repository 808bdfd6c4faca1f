"""The `reqcost-bot` command. Imports wait until needed, so that `--health` stays cheap."""

import os
import sys

import click

from reqcore.model.errors import ReqcostError

MARKS = {True: "ok", False: "FIX", None: "?"}


@click.command()
@click.option("--check", is_flag=True, help="Test Tesseract, the store, tokens, scopes and events.")
@click.option("--health", is_flag=True, help="Succeed if a bot on this store is hearing Slack.")
def main(check: bool, health: bool) -> None:
    """Run the Slack app until SIGTERM or Ctrl-C.

    It needs SLACK_BOT_TOKEN and SLACK_APP_TOKEN in the environment, and keeps its bids in the file
    that REQCOST_STORE names. docs/running.md lists the other settings.
    """
    try:
        succeeded = _health() if health else _check() if check else _run()
    except ReqcostError as error:
        raise click.ClickException(str(error)) from error
    sys.exit(0 if succeeded else 1)


def _health() -> bool:
    from bot.runtime.liveness import is_healthy
    from reqcore.store.database import default_path

    healthy = is_healthy(default_path())
    click.echo("Connected to Slack." if healthy else "Not running, or not connected to Slack.")
    return healthy


def _check() -> bool:
    from bot.checks import run_checks

    all_passed = True
    for passed, name, detail in run_checks():
        click.echo(f"{MARKS[passed]:3} {name}: {detail}")
        all_passed &= passed is not False
    return all_passed


def _run() -> bool:
    from bot.runtime.supervisor import supervise
    from bot.settings import load_settings

    settings = load_settings()
    # Neither Tesseract nor LibreOffice needs a token, and Bolt acts on any that it finds here.
    for name in [name for name in os.environ if name.startswith("SLACK_")]:
        del os.environ[name]
    return supervise(settings)


if __name__ == "__main__":
    main()
