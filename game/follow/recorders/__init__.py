"""What runs inside the student's program and reports what it does: see report.py. It knows nothing of mazes."""
