"""An address to bytes: files, HTTP and its transport."""
