-- Four sticky cells, four one-way cells, a key with two doors, and four cracked cells.
return require "bench.gadgets"("~~~~<>^vkDDxxxx", 0.7)
