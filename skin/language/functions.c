#include "base/numbers/maths.h"
#include "base/numbers/rng.h"
#include "skin/language/language.h"

#include <math.h>
#include <string.h>

DrawColor color_unpack(double color) {
    return draw_color(color >= 0 && color <= UINT32_MAX ? (uint32_t)color : 0);
}

static double color_pack(double red, double green, double blue, double alpha) {
    return (uint32_t)color_channel(red) << 24 | (uint32_t)color_channel(green) << 16 |
           (uint32_t)color_channel(blue) << 8 | color_channel(alpha);
}

DrawColor color_between(DrawColor from, DrawColor to, double share) {
    return (DrawColor){color_channel(maths_lerp(from.r, to.r, share)),
                       color_channel(maths_lerp(from.g, to.g, share)),
                       color_channel(maths_lerp(from.b, to.b, share)),
                       color_channel(maths_lerp(from.a, to.a, share))};
}

double color_mix(double from, double to, double share) {
    DrawColor mixed = color_between(color_unpack(from), color_unpack(to), share);
    return color_pack(mixed.r, mixed.g, mixed.b, mixed.a);
}

static double apply_min(const double *x, int count) {
    double least = x[0];
    for (int i = 1; i < count; i++)
        least = MIN(least, x[i]);
    return least;
}

static double apply_max(const double *x, int count) {
    double most = x[0];
    for (int i = 1; i < count; i++)
        most = MAX(most, x[i]);
    return most;
}

static double apply_clamp(const double *x, int count) {
    return CLAMP(x[0], x[1], x[2]);
}

static double apply_abs(const double *x, int count) {
    return fabs(x[0]);
}

static double apply_floor(const double *x, int count) {
    return floor(x[0]);
}

static double apply_ceil(const double *x, int count) {
    return ceil(x[0]);
}

static double apply_round(const double *x, int count) {
    return round(x[0]);
}

static double apply_sqrt(const double *x, int count) {
    return x[0] > 0 ? sqrt(x[0]) : 0;
}

static double apply_pow(const double *x, int count) {
    double power = pow(x[0], x[1]);
    return isfinite(power) ? power : 0;
}

static double apply_sin(const double *x, int count) {
    double sine = 0;
    double cosine = 0;
    maths_sincos_degrees(x[0], &sine, &cosine);
    return sine;
}

static double apply_cos(const double *x, int count) {
    return apply_sin((const double[]){x[0] + 90}, 1);
}

static double apply_lerp(const double *x, int count) {
    return maths_lerp(x[0], x[1], x[2]);
}

static double apply_digits(const double *x, int count) {
    return fabs(x[0]) < 10 ? 1 : floor(log10(floor(fabs(x[0])))) + 1;
}

static double apply_noise(const double *x, int count) {
    uint64_t bits[2] = {0};
    memcpy(bits, x, (size_t)count * sizeof *x);
    Rng rng = rng_keyed(0, bits[0], bits[1]);
    return rng_unit(&rng);
}

static double apply_rgb(const double *x, int count) {
    return color_pack(x[0], x[1], x[2], count > 3 ? x[3] : 255);
}

// One channel of an HSV colour; `turn` is how many sixths its peak lies from red's.
static double hsv_channel(const double *hsv, double turn) {
    double sixths = turn + hsv[0] / 60;
    sixths -= 6 * floor(sixths / 6);
    double fall = CLAMP(MIN(sixths, 4 - sixths), 0, 1);
    return 255 * hsv[2] * (1 - hsv[1] * fall);
}

static double apply_hsv(const double *x, int count) {
    return color_pack(hsv_channel(x, 5), hsv_channel(x, 3), hsv_channel(x, 1), 255);
}

static double apply_mix(const double *x, int count) {
    return color_mix(x[0], x[1], CLAMP(x[2], 0, 1));
}

static double apply_alpha(const double *x, int count) {
    DrawColor color = color_unpack(x[0]);
    return color_pack(color.r, color.g, color.b, x[1]);
}

const FunctionSpec FUNCTIONS[] = {
    {"min", "a, b, …", "The least of up to four.", "nnNN", TYPE_NUMBER, apply_min},
    {"max", "a, b, …", "The greatest of up to four.", "nnNN", TYPE_NUMBER, apply_max},
    {"clamp", "x, low, high", "`x`, kept within bounds.", "nnn", TYPE_NUMBER, apply_clamp},
    {"abs", "x", "`x` without its sign.", "n", TYPE_NUMBER, apply_abs},
    {"floor", "x", "Rounds down.", "n", TYPE_NUMBER, apply_floor},
    {"ceil", "x", "Rounds up.", "n", TYPE_NUMBER, apply_ceil},
    {"round", "x", "Rounds, halves away from zero.", "n", TYPE_NUMBER, apply_round},
    {"sqrt", "x", "The square root; 0 for a negative number.", "n", TYPE_NUMBER, apply_sqrt},
    {"pow", "x, exponent", "`x` to a power; 0 where there is none.", "nn", TYPE_NUMBER, apply_pow},
    {"sin", "degrees", "The sine.", "n", TYPE_NUMBER, apply_sin},
    {"cos", "degrees", "The cosine.", "n", TYPE_NUMBER, apply_cos},
    {"lerp", "a, b, share", "`a` at 0 and `b` at 1.", "nnn", TYPE_NUMBER, apply_lerp},
    {"digits", "x", "How many digits its whole part has.", "n", TYPE_NUMBER, apply_digits},
    {"noise", "a, b", "From 0 to 1 as if at random, but the same for the same one or two numbers.",
     "nN", TYPE_NUMBER, apply_noise},
    {"rgb", "r, g, b, a", "A colour from 0 to 255 each; `a` is optional.", "nnnN", TYPE_COLOR,
     apply_rgb},
    {"hsv", "degrees, saturation, value", "A colour; the last two are 0 to 1.", "nnn", TYPE_COLOR,
     apply_hsv},
    {"mix", "a, b, share", "Colour `a` at 0 and `b` at 1.", "ccn", TYPE_COLOR, apply_mix},
    {"alpha", "color, a", "The colour with this opacity, 0 to 255.", "cn", TYPE_COLOR, apply_alpha},
    {"width", "text, h, weight", "The width of text in the default font; `weight` is optional.",
     "tnN", TYPE_NUMBER, NULL},
    {"len", "list", "How many items it has.", "l", TYPE_NUMBER, NULL},
    {0},
};

const FunctionSpec *function_from_name(const char *name) {
    for (const FunctionSpec *function = FUNCTIONS; function->name; function++) {
        if (strcmp(function->name, name) == 0)
            return function;
    }
    return NULL;
}
