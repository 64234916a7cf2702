/* "1 i x" sets a value, and "2 l r" asks for a sum. WRONG loses a second change of one value. */
#include <stdio.h>

int main(void) {
    int n, q, kind, a, b, value[201], changed[201] = {0};
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &value[i]);
    while (scanf("%d %d %d", &kind, &a, &b) == 3) {
        if (kind == 1 && !(WRONG && changed[a]++)) value[a] = b;
        if (kind == 1) continue;
        int sum = 0;
        while (a <= b) sum += value[a++];
        printf("%d\n", sum);
    }
}
