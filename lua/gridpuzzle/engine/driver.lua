---@meta
-- The one interface through which the engine works a search of any kind of game.

---@class gridpuzzle.Settings: gridpuzzle.SearchOptions
---@field records_graph? boolean Go on past wins, and record every move.
---@field finds? boolean Use the finder, whose work `max_states` then bounds.
---@field placements? integer[] A map starts also from every way to set the pieces on these cells.
---@field progress? fun(states: integer) A map calls it now and then.
---@field shortcuts? integer Which of the piece engine's to take; the specs compare them.

---Lets a search in the core work, and answers what only the rules' Lua can.
---@class gridpuzzle.Driver
---@field handle gridpuzzle.core.Search The engine uses only what every search has.
---@field is_best_first boolean A win then ends the search when it is taken, not when it is reached.
---@field advance fun(self, seconds: number) Works for about that long.
---@field step fun(self): integer? Does the least work there is, and names any position it expanded.
---@field is_hopeless fun(self, state: any): boolean Whether the search would go no further from it.
---@field solution fun(self, ids: integer[]): string[], number? The moves along a path; their cost.
