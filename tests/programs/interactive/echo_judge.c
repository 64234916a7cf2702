/* An interactor by testlib's convention. The case says how many numbers must be repeated. */
#include <stdio.h>

int main(int count, char **words) {
    int exchanges, heard;
    fscanf(fopen(words[1], "r"), "%d", &exchanges);
    for (int said = 1; said <= exchanges; said++) {
        printf("%d\n", said);
        fflush(stdout);
        if (scanf("%d", &heard) != 1 || heard != said) {
            fprintf(stderr, "%d was not repeated\n", said);
            return 1;
        }
    }
    puts("0");
}
