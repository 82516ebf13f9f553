"""Finding feeds, adding them to the config, and moving a reader over to them."""
