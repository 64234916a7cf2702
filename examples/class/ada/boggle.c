#include <stdio.h>
#include <string.h>

static char board[4][4], lines[20][2048], *words[20][512], *names[20];
static int counts[20], points[20][512], scores[20];

static int spells(int row, int col, const char *rest) {
    if (row < 0 || row > 3 || col < 0 || col > 3 || board[row][col] != *rest) return 0;
    int found = !rest[1];
    board[row][col] = '#';
    for (int step = 0; step < 9 && !found; step++) found = spells(row + step / 3 - 1, col + step % 3 - 1, rest + 1);
    board[row][col] = *rest;
    return found;
}

static int value(int players, int player, int at) {
    const char *word = words[player][at];
    int found = 0, length = strlen(word);
    for (int die = 0; die < 16 && !found; die++) found = spells(die / 4, die % 4, word);
    for (int other = 0; other < players && found; other++)
        for (int i = 0; i < (other == player ? at : counts[other]); i++)
            if (!strcmp(word, words[other][i])) return 0;
    return found * (length < 5 ? 1 : length < 7 ? length - 3 : length == 7 ? 5 : 11);
}

int main(void) {
    int players, best = 0;
    for (int die = 0; die < 16; die++) scanf(" %c", &board[die / 4][die % 4]);
    scanf("%d", &players);
    for (int p = 0; p < players; p++) {
        scanf(" %[^\n]", lines[p]);
        names[p] = strtok(lines[p], " ");
        strtok(NULL, " ");
        while ((words[p][counts[p]] = strtok(NULL, " "))) counts[p]++;
    }
    for (int p = 0; p < players; p++) {
        for (int i = 0; i < counts[p]; i++) scores[p] += points[p][i] = value(players, p, i);
        if (scores[p] > scores[best]) best = p;
    }
    printf("%s is the winner!\n\n===Each Player's Score===\n", names[best]);
    for (int p = 0; p < players; p++) printf("%s %d\n", names[p], scores[p]);
    printf("\n===Each Scoring Player's Scoring Words===\n");
    for (int p = 0; p < players; p++) {
        if (scores[p]) puts(names[p]);
        for (int i = 0; i < counts[p]; i++)
            if (points[p][i]) printf("%d %s\n", points[p][i], words[p][i]);
    }
}
