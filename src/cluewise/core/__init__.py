"""What the three families share: the Puzzle interface, results, errors, budgets and text."""
