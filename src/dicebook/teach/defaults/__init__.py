"""What any described game gets, unless it does a thing in its own way."""
