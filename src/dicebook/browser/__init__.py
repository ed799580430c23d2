"""The requests that the pages make. Each module with a `respond` is the name of a worker."""
