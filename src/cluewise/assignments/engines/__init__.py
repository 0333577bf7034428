"""The ways to count, find and sample arrangements. All but `listing` work on rules alone."""
