"""What every screen is made against: its interface, the host that runs it, and the data that passes between screens."""
