#include <stdio.h>

int main(void) {
    int count, target, numbers[1000];
    scanf("%d %d", &count, &target);
    for (int i = 0; i < count; i++) scanf("%d", &numbers[i]);
    for (int i = count - 1; i > 0; i--)
        for (int j = 0; j < i; j++)
            if (numbers[i] + numbers[j] == target) return printf("%d %d\n", i + 1, j + 1) < 0;
    puts("none");
}
