"""The ways to count, list and sample paths. `counting` chooses among them."""
