#include <stdio.h>
#include <ctype.h>

int main()
{
    int key, c;
    int total = 0;
    scanf("%d", &key);
    getchar();
    while ((c = getchar()) != '\n' && c != EOF)
    {
        int out = c;
        if (isalpha(c))
        {
            int base = isupper(c) ? 'A' : 'a';
            int place = c - base;
            place = place + key % 26;
            out = base + place;
        }
        if (c == ' ')
            key = key + 1;
        if (out != c)
            total++;
        putchar(out);
    }
    printf("\nChanged: %d\n", total);
    return 0;
}
