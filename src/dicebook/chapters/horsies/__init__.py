"""The figures and tables of the Horsies chapters."""
