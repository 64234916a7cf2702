#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[8] = "";
    scanf("%d", &high);
    while (reply[0] != 'y') {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        scanf("%7s", reply);
        if (reply[0] == 'h') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    }
}
