int main(void) {
    int *none = 0;
    return *(volatile int *)none;
}
