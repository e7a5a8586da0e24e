"""Marking a class: whose the files are (submissions.py), their marks (grading.py), and the gradebook."""
