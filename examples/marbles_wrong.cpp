// A solution to problem 13460 with one common mistake in it. docs/student.md finds it.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Marble {
  int row, col, rolled;
};

struct State {
  Marble red, blue;
  int tilts;
};

static std::vector<std::string> board;
static bool visited[10][10];

static bool dropped(Marble marble) {
  return board[marble.row][marble.col] == 'O';
}

static Marble roll(Marble marble, int down, int right) {
  marble.rolled = 0;
  while (!dropped(marble) && board[marble.row + down][marble.col + right] != '#') {
    marble = {marble.row + down, marble.col + right, marble.rolled + 1};
  }
  return marble;
}

static int fewest_tilts(State start) {
  const int ways[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  std::queue<State> queue;
  queue.push(start);
  visited[start.red.row][start.red.col] = true;
  for (; !queue.empty() && queue.front().tilts < 10; queue.pop()) {
    State now = queue.front();
    for (const auto &way : ways) {
      Marble red = roll(now.red, way[0], way[1]), blue = roll(now.blue, way[0], way[1]);
      if (dropped(blue)) continue;
      if (dropped(red)) return now.tilts + 1;
      if (red.row == blue.row && red.col == blue.col) {
        Marble &behind = red.rolled > blue.rolled ? red : blue;
        behind.row -= way[0];
        behind.col -= way[1];
      }
      if (visited[red.row][red.col]) continue;
      visited[red.row][red.col] = true;
      queue.push({red, blue, now.tilts + 1});
    }
  }
  return -1;
}

int main() {
  int rows = 0, cols = 0;
  std::cin >> rows >> cols;
  board.resize(rows);
  State start = {};
  for (int row = 0; row < rows; row++) {
    std::cin >> board[row];
    for (int col = 0; col < cols; col++) {
      if (board[row][col] == 'R') start.red = {row, col, 0};
      if (board[row][col] == 'B') start.blue = {row, col, 0};
    }
  }
  std::cout << fewest_tilts(start) << '\n';
}
