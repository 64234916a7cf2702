/* The median of each list, until a list of 0. WRONG takes the upper one of two. */
#include <stdio.h>
#include <stdlib.h>

int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
    int n, values[30];
    while (scanf("%d", &n) == 1 && n) {
        for (int i = 0; i < n; i++) scanf("%d", &values[i]);
        qsort(values, n, sizeof *values, compare);
        printf("%d\n", values[(n - 1 + WRONG) / 2]);
    }
}
