"""Measures the second reader with answers that a model wrote from the requests alone.

    python -m benchmarks.second_reader write DATA/corpus/dev FOLDER
    python -m benchmarks.second_reader replay DATA/corpus/dev FOLDER

`write` makes NAME.N.request.json, which is exactly what is sent, and NAME.N.txt, which has its
messages as plain text. The model's answer goes in NAME.N.answer.json. Neither step prints any of a
contract's text, unless `--errors` asks for it.
"""

import json
import runpy
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Assumptions
from reqcore.render.data import as_json
from reqcore.second_reader.endpoint import Endpoint
from reqcore.usecases import analyze, second_reader
from tests.second_reader.server import FakeEndpoint, refusal

MODEL = "replayed"
corpus_argument = click.argument(
    "corpus", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
)
folder_argument = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


@click.group()
def main() -> None:
    pass


@main.command()
@corpus_argument
@folder_argument
@click.argument("names", nargs=-1)
def write(corpus: Path, folder: Path, names: Sequence[str]) -> None:
    """Write the requests of the named contracts, or of all."""
    folder.mkdir(parents=True, exist_ok=True)
    labelled = (it.name.removesuffix(".gold.jsonl") for it in corpus.glob("*.gold.jsonl"))
    for name, contract in _contracts(corpus, names or sorted(labelled)):
        requests = second_reader.requests(contract.consultation(), Endpoint("", MODEL))
        for number, body in enumerate(requests.bodies, 1):
            text = "\n\n".join(it["content"] for it in body["messages"])
            (folder / f"{name}.{number}.request.json").write_text(json.dumps(body), "utf-8")
            (folder / f"{name}.{number}.txt").write_text(text + "\n", "utf-8")
        click.echo(f"{name}: {requests.summary}")


@main.command()
@corpus_argument
@folder_argument
@click.option("--errors", is_flag=True, help="List what the settled register gets wrong in hours.")
def replay(corpus: Path, folder: Path, errors: bool) -> None:
    """Score each contract that has requests in FOLDER, without the reader and with it."""
    score = runpy.run_path(str(corpus.parents[1] / "score.py"))
    asked = sorted(folder.glob("*.request.json"))
    answers = {_key(json.loads(it.read_text("utf-8"))): _answer(it) for it in asked}
    names = list(dict.fromkeys(it.name.rsplit(".", 3)[0] for it in asked))
    tallies: dict[str, list[Counter[str]]] = {"local": [], "second reader": []}
    with FakeEndpoint(lambda body: answers.get(_key(body)) or refusal(404)) as server:
        for name, contract in _contracts(corpus, names):
            gold = score["read_gold"](corpus / f"{name}.gold.jsonl")
            register = score["read_table"](corpus / f"{name}.register.csv")
            figures = {}
            for label, reader in zip(tallies, (None, Endpoint(server.url, MODEL)), strict=True):
                analysis, notes = analyze.analyze(contract, reader)
                tally, slips = score["compare"](gold, _printed(analysis), register)
                tallies[label].append(tally)
                figures[label] = score["figures"](tally)["hours_f1"]
            if server.bodies and _key(server.bodies[-1]) not in answers:
                raise click.ClickException(
                    f"The requests of {name} have changed. Write them again."
                )
            shown = [it for it in slips if errors and it.startswith("hours")]
            told = notes[len(contract.notes) :]
            click.echo("\n  ".join((f"{name}: hours_f1 {figures}", *told, *shown)))
    for label, each in tallies.items():
        totals = score["overall"](each)
        del totals["duration"]
        click.echo(f"{label}: {json.dumps(totals)}")


def _contracts(corpus: Path, names: Sequence[str]) -> Iterator[tuple[str, analyze.Unstored]]:
    for name in names:
        path = next(it for it in corpus.iterdir() if it.stem == name)
        yield name, analyze.read(analyze.sources([path]), Assumptions())


def _answer(request: Path) -> str:
    path = request.with_name(request.name.replace(".request.", ".answer."))
    if not path.exists():
        raise click.ClickException(f"{path} is missing.")
    return path.read_text("utf-8")


def _key(body: Any) -> str:
    return json.dumps(body, sort_keys=True)


def _printed(analysis: Analysis) -> Any:
    return json.loads(json.dumps(as_json(analysis)))


if __name__ == "__main__":
    main()
