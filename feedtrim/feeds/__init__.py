"""Feed bytes in, feed bytes out. No network and no disk; the time is an argument."""
