"""Building, running and confining a student's code. Start at runner.py."""
