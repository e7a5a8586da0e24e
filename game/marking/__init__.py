"""Marks a class's work. Start at submissions.py, which finds the student for each file.

Then grading.py runs the submissions, scores.py writes the marks, and gradebook.py fills in a gradebook.
"""
