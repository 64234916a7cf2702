/* Repeats each number, until it reads 0. */
#include <stdio.h>

int main(void) {
    for (int number; scanf("%d", &number) == 1 && number; fflush(stdout)) printf("%d\n", number);
}
