"""The solvers, one to a file.

A file has the public function, which checks the options and starts the run, and then the algorithm.
An algorithm uses the walker and the maze as a user's own would, through their public methods. The
exceptions are `flood_fill` and `explore`, whose planning is tuned for speed.
"""
