"""From the bytes of a file to the text of its cells."""
