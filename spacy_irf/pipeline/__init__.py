"""What joins the network to spaCy and thinc."""
