"""Summarizing in other processes, so that no document can crash or hang the one that asks."""
