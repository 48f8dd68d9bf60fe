"""What a traced run means. Where the evidence is not enough, nothing is drawn.

`histories` gives each name one history, however many functions and containers it passed through.
`pairs` chooses which two numbers of an item are its cell, and in which order. `looks` and
`table_looks` choose how a variable is drawn, and `facts` names the usual bugs. `findings` joins them.
"""
