"""What this game does in its own way."""
