"""Mazes on paper: the book, and the pages and drawing that books and worksheets share.

Start at book.py.
"""
