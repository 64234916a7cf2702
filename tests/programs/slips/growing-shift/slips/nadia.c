#include <stdio.h>
#include <string.h>

int main(void) {
    char s[128];
    int k;
    int changed = 0;
    scanf("%d", &k);
    scanf(" %127[^\n]", s);
    int len = strlen(s);
    for (int i = 0; i < len; i++) {
        char old = s[i];
        if (old >= 'a' && old <= 'z') {
            s[i] = 'a' + (old - 'a' + k) % 26;
        } else if (old >= 'A' && old < 'Z') {
            s[i] = 'A' + (old - 'A' + k) % 26;
        } else if (old == ' ') {
            k++;
        }
        if (s[i] != old) {
            changed++;
        }
    }
    printf("%s\n", s);
    printf("Changed: %d\n", changed);
    return 0;
}
