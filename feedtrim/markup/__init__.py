"""HTML only: balancing, counting, cutting and cleaning. Knows nothing of feeds."""
