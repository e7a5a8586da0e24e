"""The recorder for Python. All but build.py runs in the student's own Python, which may be 3.8 and lack Clew."""
