- id: spacy-irf-check
  name: check acronyms
  description: Find acronyms that are undefined, unused, or defined late or twice.
  entry: spacy-irf check
  language: python
  files: '(?i)\.(md|markdown|qmd|rmd|rst|adoc|asciidoc|ipynb|tex|ltx|latex)$'
  # One process, so that the model loads once.
  require_serial: true
