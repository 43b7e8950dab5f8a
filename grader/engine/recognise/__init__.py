"""Step 2: looking for each marking point in each answer, with the four modules and the judges."""
