"""What the solvers share: checks, special cases, and the code that is tuned for speed."""
