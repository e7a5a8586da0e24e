"""What all screens share: their interface, the host that runs them, and the data that passes between them.

Start at screen.py, and then read requests.py.
"""
