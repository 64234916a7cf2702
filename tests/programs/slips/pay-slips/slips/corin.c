#include <stdio.h>

int main(void) {
    int n;
    double total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        char name[20];
        int hours;
        double rate;
        scanf("%s %d %lf", name, &hours, &rate);
        double gross = hours * rate;
        if (hours > 40) {
            int over = hours - 40;
            gross += over / 2 * rate;
        }
        double tax = 0;
        if (gross > 300) {
            tax = (gross - 300) * 20 / 100;
        }
        printf("%s: gross %.2f tax %.2f net %.2f\n", name, gross, tax, gross - tax);
        total += gross - tax;
    }
    printf("Total net: %.2f\n", total);
    return 0;
}
