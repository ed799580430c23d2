"""`Game`, and the rules and solvers of the book's games. Standard library only."""
