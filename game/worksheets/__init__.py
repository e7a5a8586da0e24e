"""Mazes to trace on paper, a different one for each student. Start at worksheet.py."""
