"""Checking traces, running students' solvers, and worksheets."""
