-- Small judge's inputs whose answers can be seen at a glance.
return {
  -- It eats on (1,2), turns down there, and leaves the board in second 4.
  snake = "3\n1\n1 2\n1\n1 D\n",
  two_tilts = "5 6\n######\n#R...#\n####.#\n#B.#O#\n######\n",
  -- Two shortest wins: RD and DR.
  two_ways = "5 7\n#######\n#R..#B#\n#.#.###\n#..O###\n#######\n",
  eleven_tilts = table.concat({
    "8 9",
    "#########",
    "#R.####B#",
    "##..#####",
    "###..####",
    "####..###",
    "#####..##",
    "######.O#",
    "#########",
  }, "\n"),
  hopeless = "3 5\n#####\n#BRO#\n#####\n",
  -- Tile 3 matches nothing; the rest all connect.
  tiles = "3\n1 1\n1 1\n2 2\n1 1\n1 1\n1 1\n1 1\n1 1\n",
}
