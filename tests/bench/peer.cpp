// The peer that recording is timed against: the plain explicit-stack search, as a textbook
// would write it. It records nothing, and only counts placements to prove that it did the work.
// Usage: peer g++ -O2 -DORDER=1,2,3,4,5,6,7,8; peer ROWS COLUMNS START_ROW START_COLUMN MOST_PLACEMENTS
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Entry { int row, column, move; };

int main(int, char **arguments) {
    const int rows = atoi(arguments[1]), columns = atoi(arguments[2]);
    int row = atoi(arguments[3]) - 1, column = atoi(arguments[4]) - 1;
    const long long most = atoll(arguments[5]);
    const int all_down[] = {-2, -1, 1, 2, 2, 1, -1, -2}, all_right[] = {1, 2, 2, 1, -1, -2, -2, -1};
    const int order[] = {ORDER};
    int down[8], right[8];
    for (int move = 0; move < 8; move++) {
        down[move] = all_down[order[move] - 1];
        right[move] = all_right[order[move] - 1];
    }

    const auto began = std::chrono::steady_clock::now();
    std::vector<std::vector<char>> visited(rows, std::vector<char>(columns));
    std::vector<Entry> stack(rows * columns);
    int top = 0, move = 0;
    long long placements = 0;
    visited[row][column] = true;
    while (top < rows * columns - 1 && placements < most) {
        int next_row = 0, next_column = 0;
        for (; move < 8; move++) {
            next_row = row + down[move];
            next_column = column + right[move];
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
