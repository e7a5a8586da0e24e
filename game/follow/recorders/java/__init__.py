"""Records a Java program, by inserting calls into a copy of its source."""
