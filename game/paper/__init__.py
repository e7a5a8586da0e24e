"""Mazes on paper: the pages and the drawing that worksheets and books share, and the book."""
