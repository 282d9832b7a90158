"""`python -m scripts STEP`: what the commands of project.yml call."""

import sys

import typer

from scripts.bundle.train import bundle
from scripts.convert import convert
from scripts.inventory.build import inventory
from scripts.package import package
from scripts.train import evaluate, fit
from spacy_irf.errors import InputError


def main() -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for step in (convert, fit, evaluate, package, bundle, inventory):
        app.command()(step)
    try:
        app()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
