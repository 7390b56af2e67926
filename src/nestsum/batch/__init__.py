"""Many documents to one JSON Lines file, in a job that can be stopped and resumed."""
