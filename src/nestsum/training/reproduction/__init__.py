"""The papers' tables: every row prepared, trained and scored by one command."""
