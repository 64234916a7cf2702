#include <stdio.h>
#include <string.h>
char d[16], text[20][2048], *first[20];
int owners[1024], seen[1024][20], total[20];
char output[65536], *end = output;
int hash(char *s) { int h = 0; while (*s) h += *s++; return h % 1024; }
int reach(char *s, int from, int used) {
    for (int to = 0; *s && to < 16; to++) {
        int dy = to / 4 - from / 4, dx = to % 4 - from % 4;
        if (d[to] == *s && ~used >> to & 1 && (!used || dy * dy + dx * dx < 3) && reach(s + 1, to, used | 1 << to)) return 1;
    }
    return !*s;
}
int main() {
    int n, lead = 0, table[17] = {0, 0, 0, 1, 1, 2, 3, 5, 11, 11, 11, 11, 11, 11, 11, 11, 11};
    for (int i = 0; i < 16; i++) scanf(" %c", &d[i]);
    scanf("%d\n", &n);
    for (int p = 0; p < n; p++) {
        fgets(text[p], 2047, stdin);
        strtok(text[p], " "), first[p] = strtok(0, " ") + 8;
        for (char *w; (w = strtok(0, " \n"));) owners[hash(w)] += !seen[hash(w)][p], seen[hash(w)][p] = 1;
    }
    for (int p = 0; p < n; p++) {
        for (char *w = first[p]; *w; w += strlen(w) + 1)
            if (owners[hash(w)] == 1 && seen[hash(w)][p]++ == 1 && reach(w, 0, 0)) {
                if (!total[p]) end += sprintf(end, "%s\n", text[p]);
                total[p] += table[strlen(w)], end += sprintf(end, "%d %s\n", table[strlen(w)], w);
            }
        lead = total[p] > total[lead] ? p : lead;
    }
    printf("%s is the winner!\n\n===Each Player's Score===\n", text[lead]);
    for (int p = 0; p < n; p++) printf("%s %d\n", text[p], total[p]);
    printf("\n===Each Scoring Player's Scoring Words===\n%s", output);
}
