"""The job: deciding, scheduling, remembering and publishing."""
