"""What runs in the child process, around a student's Python solver. Start at main.py."""
