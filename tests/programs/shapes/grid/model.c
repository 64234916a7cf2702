/* The number of islands of '#'. WRONG never steps left. */
#include <stdio.h>

char grid[52][53];

void sink(int y, int x) {
    if (grid[y][x] != '#') return;
    grid[y][x] = '.';
    sink(y + 1, x), sink(y - 1, x), sink(y, x + 1);
    if (!WRONG) sink(y, x - 1);
}

int main(void) {
    int height, width, islands = 0;
    scanf("%d %d", &height, &width);
    for (int y = 1; y <= height; y++) scanf("%s", grid[y] + 1);
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++) islands += grid[y][x] == '#', sink(y, x);
    printf("%d\n", islands);
}
