#include <stdio.h>
#include <string.h>
struct loan {
    char name[16];
    int days;
    int done;
} list[50];

int main() {
    int n, i, j;
    int max = 0;
    char most[16] = "-";
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%s %d", list[i].name, &list[i].days);
    for (i = 0; i < n; i++) {
        if (list[i].done)
            continue;
        int number = 0;
        int owed = 0;
        for (j = i; j < n; j++) {
            if (strcmp(list[i].name, list[j].name) == 0) {
                list[j].done = 1;
                number++;
                if (list[j].days >= 30)
                    owed += 50;
                else if (list[j].days > 14)
                    owed += 3 * (list[j].days - 14);
            }
        }
        printf("%s %d %d\n", list[i].name, number, owed);
        if (owed > max || (owed > 0 && owed == max && strcmp(list[i].name, most) < 0)) {
            max = owed;
            strcpy(most, list[i].name);
        }
    }
    printf("Most: %s\n", most);
    return 0;
}
