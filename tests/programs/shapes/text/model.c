/* The number of words, in which an apostrophe may stand between letters. WRONG splits at it. */
#include <ctype.h>
#include <stdio.h>

int main(void) {
    int words = 0, last = ' ', before = ' ';
    for (int c; (c = getchar()) != EOF; before = last, last = c)
        words += isalpha(c) && !isalpha(last) && (WRONG || last != '\'' || !isalpha(before));
    printf("%d\n", words);
}
