"""The config file, the options, their kinds of value, and edits."""
