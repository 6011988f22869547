/*
 * A small advection-diffusion solver that leaves one part per time step:
 *
 *     cc adv_diff.c $(pkg-config --cflags --libs profkit) && ./a.out
 *     proftop 'adv_diff.*.part'
 */
#include <profkit/region.h>
#include <string.h>

enum {
    CELLS = 20000,
    STEPS = 20,
    SWEEPS = 10,
};

static const double time_step = 0.25, speed = 1, diffusivity = 0.4;
static double dye[CELLS + 2], before[CELLS + 2]; /* with a ghost cell at each end */

static void wrap_around(void)
{
    profkit_region_push("boundary");
    dye[0] = dye[CELLS];
    dye[CELLS + 1] = dye[1];
    profkit_region_pop("boundary");
}

static void advect(void)
{
    profkit_region_push("advect");
    wrap_around();
    for (int i = CELLS; i > 0; i--)
        dye[i] -= speed * time_step * (dye[i] - dye[i - 1]);
    profkit_region_pop("advect");
}

/* Implicit, by Gauss-Seidel sweeps. */
static void diffuse(void)
{
    const double weight = diffusivity * time_step;
    profkit_region_push("diffuse");
    memcpy(before, dye, sizeof dye);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        wrap_around();
        profkit_region_push("sweep");
        for (int i = 1; i <= CELLS; i++)
            dye[i] = (before[i] + weight * (dye[i - 1] + dye[i + 1])) / (1 + 2 * weight);
        profkit_region_pop("sweep");
    }
    profkit_region_pop("diffuse");
}

int main(void)
{
    for (int i = 1; i <= CELLS; i++)
        dye[i] = i < CELLS / 2 ? 2 : 1;
    for (int step = 0; step < STEPS; step++) {
        profkit_region_push("step");
        advect();
        diffuse();
        profkit_region_pop("step");

        char path[64];
        snprintf(path, sizeof path, "adv_diff.%.2f.part", step * time_step);
        if (profkit_region_flush(path))
            return 1;
    }
    printf("dye at the front: %.6f\n", dye[CELLS / 2]);
}
