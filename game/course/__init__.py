"""A course on the stack: exercises that the learner does, and a solver of their own to complete."""
