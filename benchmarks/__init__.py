"""feedtrim beside what a user would pick instead. Run with `scripts/bench`."""
