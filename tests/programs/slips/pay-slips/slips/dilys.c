#include <stdio.h>

double wage(int h, double r)
{
    if (h <= 40)
        return h * r;
    return 40 * r + (h - 40) * 1.5 * r;
}

double taxOn(int amount)
{
    if (amount <= 300)
        return 0;
    return 0.2 * (amount - 300);
}

int main()
{
    int workers, h;
    char who[11];
    double r, g, t;
    double sum = 0.0;
    scanf("%d", &workers);
    while (workers > 0)
    {
        scanf("%s %d %lf", who, &h, &r);
        g = wage(h, r);
        t = taxOn(g);
        sum = sum + g - t;
        printf("%s: gross %.2lf tax %.2lf net %.2lf\n", who, g, t, g - t);
        workers--;
    }
    printf("Total net: %.2lf\n", sum);
    return 0;
}
