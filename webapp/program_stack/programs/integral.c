#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double f(double x) { return $formula; }
double error_bound(double a, double b);
double sum = 0; int calls = 1;

void area(double a, double b,
          double tol, short depth) {
  double mid = (a + b) / 2;
  if (error_bound(a, b) <= tol) {
    sum += (b-a) * (f(a) + 4*f(mid) + f(b)) / 6;
    return;
  }
  calls += 2;
  if (depth == $depth || calls > $calls) exit(1);
  area(a, mid, tol / 2, depth + 1);
  area(mid, b, tol / 2, depth + 1);
}

int main(void) {
  area($lower, $upper, $tolerance, 1);
  printf("%.17g\n", sum);
}
