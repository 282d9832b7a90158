import sys

from spacy_irf.cli import main

if __name__ == "__main__":
    sys.exit(main())
