/* The largest rectangle of each test. WRONG remembers the one of the test before. */
#include <stdio.h>

int main(void) {
    int tests, n, width, height, best = 0;
    for (scanf("%d", &tests); tests--; printf("%d\n", best)) {
        if (!WRONG) best = 0;
        for (scanf("%d", &n); n--;) {
            scanf("%d %d", &width, &height);
            if (width * height > best) best = width * height;
        }
    }
}
