"""Walk a maze in the terminal: type w, a, s or d, and press Enter."""

from gridmaze import generate, play, shortest_path

maze = generate(4, 6, seed=11)
run = play(maze)
best = shortest_path(maze)
if run.solved and best:
    print(f"The shortest way takes {best.steps}.")
