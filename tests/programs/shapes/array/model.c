/* The number of pairs in which the earlier value is smaller. WRONG counts equal ones too. */
#include <stdio.h>

int main(void) {
    int n, a[500], pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) pairs += a[j] < a[i] + WRONG;
    printf("%d\n", pairs);
}
