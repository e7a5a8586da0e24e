"""Whether a run is right: forms, traces, verdicts, probes, and one named rule for each bug. Start at judge.py."""
