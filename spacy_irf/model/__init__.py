"""The network: plain text in, scored acronyms and long forms out."""
