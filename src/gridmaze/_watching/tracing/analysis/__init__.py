"""What a traced run means. Where the evidence is not enough, nothing is drawn.

`histories` gives each name one history, however many functions and containers it passed through.
`accesses` lists the cells that subscripts named, and with those `pairs` chooses which two numbers
of an item are its cell. `looks`, `dict_looks` and `table_looks` choose how a variable is drawn,
from its `use`. `ends` finds the start and the goal, and `facts` names the usual bugs. `findings`
joins them all.
"""
