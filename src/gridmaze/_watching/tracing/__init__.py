"""`trace`: a replay of each line of a program, with its variables drawn on its grid.

While the program runs, `hooks` reports its lines to the `tracer`. The tracer keeps the program's
log, and `holdings` follows the `containers` and `tables` that its variables hold. `subscripts`
says which cell an instruction names, and `effects` how it changes a container. Nothing is decided
then: `analysis` works out what it all means afterwards, with the whole run as evidence.
"""
