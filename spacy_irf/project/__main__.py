"""`python -m spacy_irf.project STEP`: what the commands of project.yml call."""

import sys

import typer

from spacy_irf.bundle.train import bundle
from spacy_irf.errors import InputError
from spacy_irf.project.convert import convert
from spacy_irf.project.package import package
from spacy_irf.project.train import evaluate, fit


def main() -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for step in (convert, fit, evaluate, package, bundle):
        app.command()(step)
    try:
        app()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
