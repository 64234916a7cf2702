#include <stdio.h>

int main()
{
    int days, x;
    int prev = 0;
    int from = 1;
    int low = 0;
    int bestLen = 0;
    int bestFrom = 0;
    int bestRise = 0;
    scanf("%d", &days);
    for (int d = 1; d <= days; d++)
    {
        scanf("%d", &x);
        if (x <= prev)
        {
            from = d;
            low = x;
        }
        if (d - from + 1 > bestLen)
        {
            bestLen = d - from + 1;
            bestFrom = from;
            bestRise = x - low;
        }
        prev = x;
    }
    printf("%d %d %d\n", bestLen, bestFrom, bestRise);
    return 0;
}
