/* Each way in which the end of a program can race with its interactor's. endings.txt has their verdicts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char ending[64];

static int has(const char *part) { return strstr(ending, part) != NULL; }

int main(void) {
    scanf("%63s", ending);
    if (has("crash-at-once")) abort();
    if (has("quit-early")) return 0;
    if (has("close")) fclose(stdout);
    else puts(has("wrong") ? "wrong" : has("ask") ? "ask" : "right");
    if (!has("no-flush") && !has("close")) fflush(stdout);

    if (has("then-crash")) abort();
    if (has("then-spin")) while (clock() < 10 * CLOCKS_PER_SEC) {}
    if (has("then-flood") || has("then-talk")) for (int line = 0; line < 2000; line++) printf("%999d\n", line);
    if (has("then-read") || has("no-flush")) while (getchar() != EOF) {}
    return has("wrong");
}
