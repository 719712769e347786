---@meta
-- The core's trees for `gp.grid`. Slots, values, sets, calls and choices count from 0.

---@class gridpuzzle.core
local core = {} -- luacheck: ignore 241

---@class gridpuzzle.core.Grid: userdata
local Grid = {} -- luacheck: ignore 241

---@param cells integer Of one layer.
---@param layers integer
---@return gridpuzzle.core.Grid? grid nil if memory runs out.
function core.grid(cells, layers) end

---@param grid gridpuzzle.core.Grid
---@param start string
---@param method "layers"|"best_first"|"finder"
---@param move_cost? number Given if moves have costs.
---@param swaps boolean Whether interchangeable kinds are swapped.
---@param threads integer 0 for as many as pay.
---@param records_graph? boolean
---@param max_moves? number
---@param max_states? number
---@param max_memory? number
---@return gridpuzzle.core.GridSearch? search nil if memory runs out.
function core.grid_search(
  grid,
  start,
  method,
  move_cost,
  swaps,
  threads,
  records_graph,
  max_moves,
  max_states,
  max_memory
)
end

---@param state any
---@return boolean
function Grid:holds(state) end

---@param value integer The next number.
---@param member integer Which of the interchangeable kinds that is, from 1; or 0.
function Grid:add_value(value, member) end

---@return integer set
function Grid:add_set() end

---@param set integer
---@param value integer
---@param is_included boolean
function Grid:include(set, value, is_included) end

---Must follow new values and sets, before the board is searched for them.
function Grid:assign_planes() end

---@param bytes number The most that the trees may take.
function Grid:limit(bytes) end

---@return integer bytes Of the trees.
function Grid:size() end

function Grid:clear() end

---@param state string
---@param target? string Refusals are then left out, and any other state is cut to a stub.
---@return string? outcomes Each as "=s4s4s4I4d": a state, choices, names, a reason and a cost. nil
---if a branch is missing.
function Grid:moves(state, target) end

---Walks a call, and begins a run of the first step that has no branch for the position.
---@param state string
---@param call integer
---@param goes_on boolean From where the last walk stopped.
---@return integer? missed nil if there is none.
---@return any cell_or_result The cell that the step is called for, or whether the call is true.
function Grid:learn(state, call, goes_on) end

---Begins a run in which Lua runs every step. Only with a call is it held to the trees.
---@param state string
---@param call? integer
---@param choices? string
function Grid:begin(state, call, choices) end

---@return "running"|"impure"|"runaway"|"full"|"memory"|"refused"|"done" status Of the run it ends.
function Grid:stop() end

---@return string state The board as the run has left it.
function Grid:position() end

-- During a run. Each returns nothing once the run has failed or been refused.

---@param cell integer
---@param set integer
---@return boolean?
function Grid:is(cell, set) end

---@param slot integer
---@return integer?
function Grid:get(slot) end

---@param set integer
---@return integer? cell Plus one; 0 for none.
function Grid:find(set) end

---@param set integer
---@return integer?
function Grid:count(set) end

---@param set integer
---@return 0|1|nil
function Grid:has(set) end

---@param count integer
---@return integer?
---@return boolean? is_new Whether the trees lacked this choice.
function Grid:choose(count) end

---Records that the step would return this at once, had its latest choice taken that branch.
---@param branch integer
---@param result integer
---@param name integer
function Grid:finish_other(branch, result, name) end

---@param set integer
---@return integer? cell Plus one.
function Grid:choose_cell(set) end

---@param slot integer
---@param value integer
---@return 0?
function Grid:set(slot, value) end

---@param to integer
---@param from integer
---@return 0?
function Grid:copy(to, from) end

---@param cost number
---@return 0?
function Grid:add_cost(cost) end

---@param call integer
---@param name integer
---@param set? integer For each of its cells.
---@param is_reversed? boolean
---@return integer|false|nil result False if Lua must run the step, and then call `finish`.
---@return integer? cell
function Grid:call(call, name, set, is_reversed) end

---Ends the innermost step, and goes on as `call` does for its caller.
---@param result integer
---@param name integer
---@return integer|false|nil result
---@return integer? cell
function Grid:finish(result, name) end

---@param reason integer
---@param name integer
function Grid:refuse(reason, name) end

---@class gridpuzzle.core.GridSearch: gridpuzzle.core.SpaceSearch
local GridSearch = {} -- luacheck: ignore 241

---@return integer? call The one whose tree has suspended the search, if any has.
---@return number spare_bytes What `max_memory` leaves for the trees.
---@return string state
function GridSearch:missed() end

---Lets a suspended search go on.
function GridSearch:resume() end

---Ends the threads that a suspension has left working.
function GridSearch:stop_threads() end

---Ends a suspended search for want of memory.
function GridSearch:give_up() end

---@param value integer
---@param bounds number[] For each cell.
function GridSearch:set_bounds(value, bounds) end

---@param floors string A byte for each cell, which is equal where their floors are.
function GridSearch:set_floors(floors) end

---@param value integer
---@param whole integer The same for all the parts of one kind of piece.
---@param bearings? string For each cell, a byte for each target and then a weight of 32 bits.
function GridSearch:describe(value, whole, bearings) end
