"""An HTML page of the acronyms in documents."""
