#include <stdio.h>
long long cnt[100001];
int main(void) {
    int n, k, i, x;
    long long twice = 0;
    scanf("%d %d", &n, &k);
    for (i = 0; i < n; i++) {
        scanf("%d", &x);
        if (x < 0) x = -x;
        cnt[x % k]++;
    }
    for (i = 0; i < k; i++) {
        if (2 * i % k == 0) twice += cnt[i] * (cnt[i] - 1);
        else twice += cnt[i] * cnt[k - i];
    }
    printf("%lld\n", twice / 2);
    return 0;
}
