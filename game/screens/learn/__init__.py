"""The course: its list of lessons, a lesson, and the learner's own solver."""
