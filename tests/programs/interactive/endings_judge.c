/* An interactor by Kattis's convention. It tells endings.c which ending the case asks for. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **words) {
    char ending[64], word[64];
    fscanf(fopen(words[1], "r"), "%63s", ending);
    printf("%s\n", ending);
    fflush(stdout);
    while (scanf("%63s", word) == 1 && !strcmp(word, "ask")) {
        puts("answer");
        fflush(stdout);
    }
    if (feof(stdin) || strcmp(word, "right")) return 43;
    if (!strcmp(ending, "judge-crashes")) abort();
    for (int line = strcmp(ending, "judge-talks-on") ? 1 : 400000; line > 0; line--) puts("thanks");
    return 42;
}
