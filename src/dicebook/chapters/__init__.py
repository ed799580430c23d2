"""The figures and tables that serve one chapter: a module or a folder for each. Internal."""
