"""From a student's source files to a command that runs them."""
