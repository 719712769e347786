-- Run this first in a process of its own, to find the modules that busted would.
package.path = "lua/?.lua;lua/?/init.lua;./?.lua;" .. package.path
package.cpath = (os.getenv "GRIDPUZZLE_BUILD" or "build") .. "/?.so;" .. package.cpath
