#include "base/easing.h"

#include "base/maths.h"

#include <glib.h>
#include <math.h>

static double sine(double u) {
    return 1 - maths_cos(u * MATHS_PI / 2);
}

static double quad(double u) {
    return u * u;
}

static double cubic(double u) {
    return u * u * u;
}

static double quart(double u) {
    return quad(quad(u));
}

static double quint(double u) {
    return quart(u) * u;
}

static double expo(double u) {
    return maths_exp2(10 * u - 10);
}

static double circ(double u) {
    return 1 - sqrt(1 - u * u);
}

static double back(double u) {
    const double ten_percent_overshoot = 1.70158;
    return u * u * ((ten_percent_overshoot + 1) * u - ten_percent_overshoot);
}

static double elastic(double u) {
    const double period = 0.3;
    return expo(u) * maths_cos((u - 1) / period * 2 * MATHS_PI);
}

// A ball dropped at u = 1, played backwards. Each hop lasts half as long as the one before.
static double bounce(double u) {
    const double fall_and_three_hops = 2.75;
    double time = (1 - u) * fall_and_three_hops, apex = 0, half_hop = 1;
    while (time > apex + half_hop && half_hop > 0.125) {
        apex += 1.5 * half_hop;
        half_hop /= 2;
    }
    return quad(half_hop) - quad(time - apex);
}

// Each family is its ease-in; the other two forms follow from it.
enum { FIRST_IN_FAMILIES = 2, FORM_IN = 0, FORM_OUT = 1, FORM_COUNT = 3 };
#define NAMES(family) "easeIn" family, "easeOut" family, "easeInOut" family

static const struct {
    const char *names[FORM_COUNT];
    double (*ease_in)(double u);
} FAMILIES[] = {
    {{NAMES("Sine")}, sine},     {{NAMES("Quad")}, quad},   {{NAMES("Cubic")}, cubic},
    {{NAMES("Quart")}, quart},   {{NAMES("Quint")}, quint}, {{NAMES("Expo")}, expo},
    {{NAMES("Circ")}, circ},     {{NAMES("Back")}, back},   {{NAMES("Elastic")}, elastic},
    {{NAMES("Bounce")}, bounce},
};
G_STATIC_ASSERT(FIRST_IN_FAMILIES + FORM_COUNT * G_N_ELEMENTS(FAMILIES) == EASING_COUNT);

const char *easing_name(Easing easing) {
    if (easing < FIRST_IN_FAMILIES)
        return easing == EASING_STOP ? "stop" : "linear";
    int index = easing - FIRST_IN_FAMILIES;
    return FAMILIES[index / FORM_COUNT].names[index % FORM_COUNT];
}

bool easing_from_name(const char *name, Easing *easing) {
    for (Easing candidate = 0; candidate < EASING_COUNT; candidate++) {
        if (g_str_equal(name, easing_name(candidate))) {
            *easing = candidate;
            return true;
        }
    }
    return false;
}

double easing_apply(Easing easing, double progress) {
    if (progress >= 1)
        return 1;
    if (!(progress > 0) || easing == EASING_STOP)
        return 0;
    if (easing == EASING_LINEAR)
        return progress;
    int index = easing - FIRST_IN_FAMILIES;
    double (*ease_in)(double) = FAMILIES[index / FORM_COUNT].ease_in;
    switch (index % FORM_COUNT) {
    case FORM_IN:
        return ease_in(progress);
    case FORM_OUT:
        return 1 - ease_in(1 - progress);
    default:
        return progress < 0.5 ? ease_in(2 * progress) / 2 : 1 - ease_in(2 - 2 * progress) / 2;
    }
}

static double bezier_coordinate(double first, double second, double t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + cubic(t);
}

double easing_bezier(double x1, double y1, double x2, double y2, double progress) {
    enum { HALVINGS = 32 };
    if (!(progress > 0) || progress >= 1)
        return easing_apply(EASING_LINEAR, progress);
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        if (bezier_coordinate(x1, x2, middle) < progress)
            low = middle;
        else
            high = middle;
    }
    return bezier_coordinate(y1, y2, (low + high) / 2);
}
