#include "base/maths.h"

#include <glib.h>
#include <math.h>

// Taylor series in x squared, lowest power first, for |x| <= pi/4.
static const double SINE_OVER_X[] = {
    1.0,           -1.0 / 6,        1.0 / 120,          -1.0 / 5040,
    1.0 / 362880., -1.0 / 39916800, 1.0 / 6227020800.0, -1.0 / 1307674368000.0};
static const double COSINE[] = {1.0,
                                -1.0 / 2,
                                1.0 / 24,
                                -1.0 / 720,
                                1.0 / 40320,
                                -1.0 / 3628800,
                                1.0 / 479001600,
                                -1.0 / 87178291200.0,
                                1.0 / 20922789888000.0};
// For |x| <= tan(pi/12).
static const double ATAN_OVER_X[] = {1.0,      -1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,  -1.0 / 11,
                                     1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21, -1.0 / 23};

static inline double polynomial(const double *terms, int count, double x) {
    double sum = terms[count - 1];
#pragma GCC unroll 12
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + terms[i];
    return sum;
}

static inline int nearest_quarter(double quarters) {
    return (int)(quarters + copysign(0.5, quarters));
}

// Of an angle that lies this many quarter turns from the nearest one.
static inline void sincos_near_zero(double quarters, double *sine, double *cosine) {
    double x = quarters * (MATHS_PI / 2);
    *sine = x * polynomial(SINE_OVER_X, G_N_ELEMENTS(SINE_OVER_X), x * x);
    *cosine = polynomial(COSINE, G_N_ELEMENTS(COSINE), x * x);
}

static inline void turn_by_quarters(int quarters, double *sine, double *cosine) {
    // 0 - sine is never a negative zero.
    const double sine_by_quadrant[] = {*sine, *cosine, 0 - *sine, -*cosine};
    *sine = sine_by_quadrant[(unsigned)quarters % 4];
    *cosine = sine_by_quadrant[((unsigned)quarters + 1) % 4];
}

static void sincos_quarter_turns(double quarters, double *sine, double *cosine) {
    if (!(fabs(quarters) < 0x1p30))
        quarters = isfinite(quarters) ? fmod(quarters, 4) : 0;
    int nearest = nearest_quarter(quarters);
    double s = 0, c = 0;
    sincos_near_zero(quarters - nearest, &s, &c);
    turn_by_quarters(nearest, &s, &c);
    *sine = s;
    *cosine = c;
}

void maths_sincos_batch(SinCosBatch *batch) {
    int nearest[SINCOS_BATCH];
    for (int i = 0; i < SINCOS_BATCH; i++) {
        double quarters = batch->degrees[i] / 90;
        nearest[i] = nearest_quarter(quarters);
        sincos_near_zero(quarters - nearest[i], &batch->sines[i], &batch->cosines[i]);
    }
    for (int i = 0; i < SINCOS_BATCH; i++)
        turn_by_quarters(nearest[i], &batch->sines[i], &batch->cosines[i]);
}

void maths_sincos_degrees(double degrees, double *sine, double *cosine) {
    sincos_quarter_turns(degrees / 90, sine, cosine);
}

double maths_sin(double radians) {
    double sine = 0, cosine = 0;
    sincos_quarter_turns(radians / (MATHS_PI / 2), &sine, &cosine);
    return sine;
}

double maths_cos(double radians) {
    double sine = 0, cosine = 0;
    sincos_quarter_turns(radians / (MATHS_PI / 2), &sine, &cosine);
    return cosine;
}

// For 0 <= slope <= 1.
static double atan_of_slope(double slope) {
    const double root_3 = 1.7320508075688772935, tan_15_degrees = 2 - root_3;
    if (slope == 1)
        return MATHS_PI / 4;
    double turned = 0;
    if (slope > tan_15_degrees) {
        slope = (slope * root_3 - 1) / (slope + root_3);
        turned = MATHS_PI / 6;
    }
    return turned + slope * polynomial(ATAN_OVER_X, G_N_ELEMENTS(ATAN_OVER_X), slope * slope);
}

double maths_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y), angle = 0;
    if (up > across)
        angle = MATHS_PI / 2 - atan_of_slope(across / up);
    else if (across > 0)
        angle = atan_of_slope(up / across);
    return copysign(signbit(x) ? MATHS_PI - angle : angle, y);
}

double maths_exp2(double power) {
    enum { TERMS = 14, PAST_ANY_DOUBLE = 1100 };
    if (isnan(power))
        return power;
    power = CLAMP(power, -PAST_ANY_DOUBLE, PAST_ANY_DOUBLE);
    double whole = floor(power + 0.5), x = (power - whole) * G_LN2, sum = 1;
    for (int term = TERMS; term > 0; term--)
        sum = 1 + sum * x / term;
    return ldexp(sum, (int)whole);
}
