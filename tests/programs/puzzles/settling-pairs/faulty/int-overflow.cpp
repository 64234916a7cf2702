#include <cstdio>
#include <map>
int main() {
    int n, k, x, answer = 0;
    scanf("%d %d", &n, &k);
    std::map<int, int> c;
    while (n--) {
        scanf("%d", &x);
        c[(x % k + k) % k]++;
    }
    for (auto p : c) {
        int other = (k - p.first) % k;
        if (other == p.first) answer += p.second * (p.second - 1) / 2;
        else if (other > p.first && c.count(other)) answer += p.second * c[other];
    }
    printf("%d\n", answer);
}
