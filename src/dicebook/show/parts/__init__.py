"""The sections of a chapter, for any described game. Every sentence is true of them all."""
