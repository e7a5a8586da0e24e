"""What runs inside the student's program and reports what it does. It knows nothing of mazes."""
