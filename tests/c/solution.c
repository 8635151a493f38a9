/* A judge's solution, for trying a released `dungeon check`. With IS_RIGHT=0, he may reach 0. */
#include <stdio.h>

#ifndef IS_RIGHT
#define IS_RIGHT 1
#endif

enum { MAX_SIDE = 200, NO_WAY = 1 << 30 };

int main(void) {
    static int cells[MAX_SIDE][MAX_SIDE], needs[MAX_SIDE + 1];
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2 || rows > MAX_SIDE || cols > MAX_SIDE) return 1;
    for (int i = 0; i < rows * cols; i++)
        if (scanf("%d", &cells[i / cols][i % cols]) != 1) return 1;
    for (int col = 0; col <= cols; col++) needs[col] = col == cols - 1 ? 1 : NO_WAY;
    while (rows--) {
        for (int col = cols; col--;) {
            const int next = needs[col] < needs[col + 1] ? needs[col] : needs[col + 1];
            needs[col] = next > cells[rows][col] ? next - cells[rows][col] : IS_RIGHT;
        }
    }
    printf("%d\n", needs[0]);
    return 0;
}
