-- Busted forgets the modules of each spec file, and luv crashes if it is loaded a second time.
require "luv"
