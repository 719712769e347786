-- The four headings of a square grid.
local headings = {}

---In the order in which moves are tried. The core numbers them in this order too, from 0.
---@type gridpuzzle.Heading[]
headings.ALL = { "L", "R", "U", "D" }

headings.NUMBERS = { L = 0, R = 1, U = 2, D = 3 }

---The change of row and of column.
headings.STEPS = { L = { 0, -1 }, R = { 0, 1 }, U = { -1, 0 }, D = { 1, 0 } }

headings.WORDS = { L = "left", R = "right", U = "up", D = "down" }

headings.ARROWS = { L = "<", R = ">", U = "^", D = "v" }

---Quarter turns clockwise from "R".
headings.CLOCKWISE = { R = 0, D = 1, L = 2, U = 3 }

return headings
