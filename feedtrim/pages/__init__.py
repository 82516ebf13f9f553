"""What people look at in a browser, and the server for it."""
