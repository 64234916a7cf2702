#include <stdio.h>
#include <string.h>
int main(void) {
    char s[10005];
    int best = 0, at = 0;
    fgets(s, sizeof s, stdin);
    int n = strcspn(s, "\n");
    for (int i = 0; i < n; i++) {
        int used[26] = {0}, len = 0;
        while (i + len < n && !used[s[i + len] - 'a']) {
            used[s[i + len] - 'a'] = 1;
            len++;
        }
        if (len > best || (len == best && strncmp(s + i, s + at, len) < 0)) {
            best = len;
            at = i;
        }
    }
    printf("%d %.*s\n", best, best, s + at);
    return 0;
}
