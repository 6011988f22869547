/* V-cycles for Poisson's equation in one dimension, for the given seconds: short names. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double stencil(const double *u, int i)
{
    return 2 * u[i] - u[i - 1] - u[i + 1];
}

static void smooth(double *u, const double *f, int n)
{
    for (int i = 1; i < n; i++)
        u[i] += (f[i] - stencil(u, i)) / 2;
}

static double residual(const double *u, const double *f, int i)
{
    return f[i] - stencil(u, i);
}

static void coarsen(const double *u, const double *f, double *coarse, int n)
{
    for (int i = 2; i < n; i += 2)
        coarse[i / 2] = residual(u, f, i - 1) + 2 * residual(u, f, i) + residual(u, f, i + 1);
}

static void refine(double *u, const double *error, int n)
{
    for (int i = 1; i < n; i++)
        u[i] += (error[i / 2] + error[(i + 1) / 2]) / 2;
}

static void cycle(double *u, const double *f, int n) // NOLINT(misc-no-recursion)
{
    smooth(u, f, n);
    size_t half = (size_t)n / 2 + 1;
    double *coarse = n > 2 ? calloc(2 * half, sizeof *coarse) : NULL;
    if (!coarse)
        return;
    coarsen(u, f, coarse, n);
    cycle(coarse + half, coarse, n / 2);
    cycle(coarse + half, coarse, n / 2);
    refine(u, coarse + half, n);
    smooth(u, f, n);
    free(coarse);
}

int main(int count, char **arguments)
{
    enum {
        N = 1 << 14
    };
    static double u[N + 1], f[N + 1];
    double seconds = count > 1 ? strtod(arguments[1], NULL) : 1;
    for (int step = 0; (double)clock() < seconds * CLOCKS_PER_SEC; step++) {
        for (int i = 0; i < N; i++)
            f[i] = sin(step + 1e-3 * i);
        cycle(u, f, N);
    }
    printf("%g\n", u[N / 2]);
}
