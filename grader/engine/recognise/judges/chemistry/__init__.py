"""Chemical formulas and equations."""
