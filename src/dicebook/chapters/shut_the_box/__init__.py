"""The figures and tables of the Shut the Box chapters."""
