#include <stdio.h>

char f1(char t, int u) {
  float q;                    // 2, 5
  q = u / 4.0f;
  return t + (q > 1);
}

int f2(int k) {
  char p = 7;                 // 4
  p = f1(1, 2);               // 6
  return k + p;
}

int main(void) {
  char x = 10, y = 20;
  int z = 1000;               // 1
  x = f1(x, z);               // 3
  z = f2(z);                  // 7
  printf("%d %d %d\n", x, y, z);
}
