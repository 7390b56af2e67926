"""The role stage: its labels, its classifier of wording, and its recipe."""
