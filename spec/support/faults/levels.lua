-- A small solvable level for each bundled rule set. The fuzzer also borrows a title's characters.
return {
  atomix = "; water\n#####\n#H.O#\n#..H#\n#####\nmolecule: HOH\n",
  blocks = "AAB\n..-\ngoal: 2 2\n",
  gadgets = "; <>^v/\\*\n########\n#R.k.x.#\n#1#B#.~#\n#.1#D.O#\n########\nunder: 2 2 ~\n",
  lunar_lockout = "..X.h\n.....\n.....\n..h..\n.h...\n",
  marbles = "5 6\n######\n#R...#\n####.#\n#B.#O#\n######\n",
  peg = "o##\no.#\n.o.\nlattice: triangle\ngoal: 3 3\n",
  ricochet = "+#+#+#+\n#R . .#\n+ + + +\n#. r#.#\n+ + + +\n#G . .#\n+#+#+#+\n",
  rush_hour = "..B.\nAAB.\n....\n..CC\n",
  sliding = "123\n045\n",
  snake = "; <^v\n>@*\n#.*\n",
  snakebird = "; GBx~F<^v\n.TE.\nR0.T\n####\n",
  sokoban = "######\n#@ $.#\n# $. #\n######\n",
  tiles = "1223\n.24.\n6145\n",
  tilt = "G.#.\n.B..\n#.O.\nG...\n",
}
