// The peer to beat: a plain recursive solver with neighbour lists. It records nothing, and counts
// placements only to prove that it did the same work.
//
//   gcc -O2 peer.c
//   ./a.out ROWS COLUMNS START_ROW START_COLUMN ORDER MOST_PLACEMENTS
//
// It prints the placements made and the processor's seconds. It stops at the first tour, at the
// end of the search, or at MOST_PLACEMENTS.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct Square {
    long visited;
    struct Square *neighbours[9];  // in the order of the moves, and then NULL
} Square;

static const int DOWN[] = {-2, -1, 1, 2, 2, 1, -1, -2}, RIGHT[] = {1, 2, 2, 1, -1, -2, -2, -1};
static Square board[20][20];
static long long most;

static _Noreturn void stop(long long allowed) {
    printf("%lld %f\n", most - allowed, (double)clock() / CLOCKS_PER_SEC);
    exit(0);
}

// Takes and returns the placements still allowed, so that the count stays in a register.
__attribute__((noinline))  // Inlining it into its own unrolled loop takes the compiler minutes.
static long long extend(Square *square, int free_squares, long long allowed) {
    if (free_squares == 0 || allowed == 0) stop(allowed);
    square->visited = 1;
#pragma GCC unroll 8
    for (int move = 0; move < 8; move++) {
        Square *next = square->neighbours[move];
        if (!next) break;
        if (!next->visited) allowed = extend(next, free_squares - 1, allowed - 1);
    }
    square->visited = 0;
    return allowed;
}

int main(int count, char **arguments) {
    if (count != 7) return 2;
    const int rows = atoi(arguments[1]), columns = atoi(arguments[2]);
    most = atoll(arguments[6]);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            Square **list = board[row][column].neighbours;
            for (const char *digit = arguments[5]; *digit; digit++) {
                const int r = row + DOWN[*digit - '1'], c = column + RIGHT[*digit - '1'];
                if (r >= 0 && r < rows && c >= 0 && c < columns) *list++ = &board[r][c];
            }
        }
    stop(extend(&board[atoi(arguments[3]) - 1][atoi(arguments[4]) - 1], rows * columns - 1, most));
}
