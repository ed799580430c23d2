"""The figures, tables and derivations of the Fox and Numbat chapters."""
