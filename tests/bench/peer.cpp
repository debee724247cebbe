// The peer that recording is timed against: the plain explicit-stack search in C++. It records
// nothing, and counts placements only to prove that it did the same work.
//
// As it stands it is built like the textbook's: a function picks each move with a switch.
// With -DTABLES it looks moves up in tables instead, which is quicker.
//
//   g++ -O2 -DORDER=1,2,3,4,5,6,7,8 peer.cpp
//   ./a.out ROWS COLUMNS START_ROW START_COLUMN MOST_PLACEMENTS
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Entry { int row, column, move; };

constexpr int ORDERED[] = {ORDER};
constexpr int DOWN[] = {0, -2, -1, 1, 2, 2, 1, -1, -2}, RIGHT[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};

#define EACH_MOVE(APPLY) APPLY(0) APPLY(1) APPLY(2) APPLY(3) APPLY(4) APPLY(5) APPLY(6) APPLY(7)

static void jump(int move, int &row, int &column) {
#ifdef TABLES
#define DOWN_OF(N) DOWN[ORDERED[N]],
#define RIGHT_OF(N) RIGHT[ORDERED[N]],
    static const int down[] = {EACH_MOVE(DOWN_OF)}, right[] = {EACH_MOVE(RIGHT_OF)};
    row += down[move], column += right[move];
#else
#define CASE(N) case N: row += DOWN[ORDERED[N]], column += RIGHT[ORDERED[N]]; break;
    switch (move) { EACH_MOVE(CASE) }
#endif
}

int main(int, char **arguments) {
    const int rows = atoi(arguments[1]), columns = atoi(arguments[2]);
    int row = atoi(arguments[3]) - 1, column = atoi(arguments[4]) - 1;
    const long long most = atoll(arguments[5]);

    const auto began = std::chrono::steady_clock::now();
    std::vector<bool *> visited(rows);
    for (bool *&squares : visited) squares = new bool[columns]();
    std::vector<Entry> stack(rows * columns);
    int top = 0, move = 0;
    long long placements = 0;
    visited[row][column] = true;
    while (top < rows * columns - 1 && placements < most) {
        int next_row = 0, next_column = 0;
        for (; move < 8; move++) {
            jump(move, next_row = row, next_column = column);
            if (next_row >= 0 && next_row < rows && next_column >= 0 && next_column < columns
                && !visited[next_row][next_column]) break;
        }
        if (move < 8) {
            stack[top++] = {row, column, move};
            row = next_row, column = next_column, move = 0;
            visited[row][column] = true;
            placements++;
        } else if (top > 0) {
            visited[row][column] = false;
            top--;
            row = stack[top].row, column = stack[top].column, move = stack[top].move + 1;
        } else {
            break;
        }
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    printf("%lld %f\n", placements, took.count());
}
