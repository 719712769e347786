-- The cells of `gadgets`, and also four mirrors and two pairs of portals.
return require "bench.gadgets"("~~~~<>^vkDDxxxx/\\/\\1122", 0.4)
