#!/usr/bin/env python3
"""A small advection-diffusion solver that leaves one cProfile dump per time step.

A blob of dye is stirred in a periodic square. Advection is explicit, with a flux limiter;
diffusion is implicit, by conjugate gradients. Only `main` knows about profiling.
"""

import argparse
import cProfile
import json
import math
from collections.abc import Callable
from pathlib import Path

Field = list[list[float]]

CELLS = 24
TIME_STEP = 0.25
DIFFUSIVITY = 0.4


def make_field(value: Callable[[int, int], float]) -> Field:
    return [[value(x, y) for x in range(CELLS)] for y in range(CELLS)]


def transpose(field: Field) -> Field:
    return [list(column) for column in zip(*field, strict=True)]


def add_scaled(field: Field, factor: float, other: Field) -> Field:
    return [
        [a + factor * b for a, b in zip(row, other_row, strict=True)]
        for row, other_row in zip(field, other, strict=True)
    ]


def dot(field: Field, other: Field) -> float:
    return math.fsum(map(float.__mul__, sum(field, []), sum(other, [])))


def van_leer(left: float, right: float) -> float:
    return 2 * left * right / (left + right) if left * right > 0 else 0.0


def upwind_flux(row: list[float], face: int, speed: float) -> float:
    cell = (face - 1 if speed > 0 else face) % CELLS
    slope = van_leer(row[cell] - row[cell - 1], row[(cell + 1) % CELLS] - row[cell])
    return speed * (row[cell] + (math.copysign(1, speed) - speed * TIME_STEP) * slope / 2)


def sweep(field: Field, phase: float) -> Field:
    swept = []
    for y, row in enumerate(field):
        speed = math.sin(2 * math.pi * y / CELLS + phase)
        fluxes = []
        for face in range(CELLS + 1):
            fluxes.append(upwind_flux(row, face, speed))
        swept.append([row[x] - TIME_STEP * (fluxes[x + 1] - fluxes[x]) for x in range(CELLS)])
    return swept


def advect(field: Field, time: float) -> Field:
    return transpose(sweep(transpose(sweep(field, time / 4)), -time / 4))


def laplacian(field: Field) -> Field:
    result = []
    for y, row in enumerate(field):
        above, below = field[y - 1], field[(y + 1) % CELLS]
        line = [0.0] * CELLS
        for x in range(CELLS):
            line[x] = above[x] + below[x] + row[x - 1] + row[(x + 1) % CELLS] - 4 * row[x]
        result.append(line)
    return result


def apply_operator(field: Field) -> Field:
    return add_scaled(field, -DIFFUSIVITY * TIME_STEP, laplacian(field))


def diffuse(field: Field) -> Field:
    residual = direction = add_scaled(field, -1, apply_operator(field))
    error = dot(residual, residual)
    while error > 1e-20:
        applied = apply_operator(direction)
        length = error / dot(direction, applied)
        field = add_scaled(field, length, direction)
        residual = add_scaled(residual, -length, applied)
        previous, error = error, dot(residual, residual)
        direction = add_scaled(residual, error / previous, direction)
    return field


def checkpoint(field: Field, time: float) -> str:
    return json.dumps({"time": time, "variance": dot(field, field), "field": field})


def step(field: Field, time: float) -> Field:
    field = diffuse(advect(field, time))
    checkpoint(field, time)
    return field


def save_history(history: list[Field]) -> str:
    return json.dumps(history)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--directory", type=Path, default=Path(), help="where the parts go")
    parser.add_argument("--history", action="store_true", help="save all fields at each step")
    arguments = parser.parse_args()

    field = make_field(lambda x, y: math.exp(-((x - 12) ** 2 + (y - 12) ** 2) / 16))
    history = []
    for index in range(arguments.steps):
        time = index * TIME_STEP
        with cProfile.Profile() as profile:
            field = step(field, time)
            if arguments.history:
                history.append(field)
                save_history(history)
        profile.dump_stats(arguments.directory / f"adv_diff.{time}.part")


if __name__ == "__main__":
    main()
