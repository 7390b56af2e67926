"""Corpora, ROUGE, the oracle and reports."""
