#include <stdio.h>

int main(void) {
    int n, i;
    int t[100];
    int len = 1;
    int best = 1;
    int end = 0;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%d", &t[i]);
    }
    for (i = 1; i < n; i++) {
        if (t[i] > t[i - 1]) {
            len++;
        } else {
            len = 0;
        }
        if (len > best) {
            best = len;
            end = i;
        }
    }
    int start = end - best + 1;
    printf("%d %d %d\n", best, start + 1, t[end] - t[start]);
    return 0;
}
