#include <stdio.h>
#include <string.h>

char names[50][11];
int books[50];
int fine[50];

int main(void) {
    int n, days;
    int count = 0;
    char who[11];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%s %d", who, &days);
        int p = 0;
        while (p < count && strcmp(names[p], who) != 0)
            p++;
        if (p == count) {
            strcpy(names[p], who);
            count++;
        }
        int f = (days - 14) * 3;
        if (f > 50)
            f = 50;
        if (f > 0)
            fine[i] += f;
        books[p]++;
    }
    int best = 0;
    for (int i = 0; i < count; i++) {
        printf("%s %d %d\n", names[i], books[i], fine[i]);
        if (fine[i] > fine[best] || (fine[i] == fine[best] && strcmp(names[i], names[best]) < 0))
            best = i;
    }
    printf("Most: %s\n", fine[best] > 0 ? names[best] : "-");
    return 0;
}
