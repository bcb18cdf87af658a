// Trigonometry and exp2 that give the same bits on every machine, which a C library's do not.
// They use only operations that IEEE 754 defines exactly (as are sqrt, floor and fmod), and are
// within 1e-14 of the true value. Stored shmup runs depend on them: never change a result.
#pragma once

#define MATHS_PI 3.14159265358979323846

double maths_sin(double radians);
double maths_cos(double radians);
double maths_atan2(double y, double x);
double maths_exp2(double power);

// Both at once, exact at every multiple of 90 degrees. A non-finite angle counts as 0.
void maths_sincos_degrees(double degrees, double *sine, double *cosine);

enum { SINCOS_BATCH = 32 };

typedef struct {
    double degrees[SINCOS_BATCH]; // each below a billion
    double sines[SINCOS_BATCH], cosines[SINCOS_BATCH];
} SinCosBatch;

// The same bits for many angles, in a vector loop.
void maths_sincos_batch(SinCosBatch *batch);

static inline double maths_radians(double degrees) {
    return degrees * (MATHS_PI / 180);
}

static inline double maths_degrees(double radians) {
    return radians * (180 / MATHS_PI);
}

// For qsort() and g_array_sort() on doubles: the lowest first.
static inline int double_order(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static inline double maths_lerp(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}
