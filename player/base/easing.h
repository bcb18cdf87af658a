// The curves of skin timelines and enemy paths. Each maps progress from 0 to 1 onto a value that
// starts at 0 and ends at 1, the same to the bit on every machine.
#pragma once

#include <stdbool.h>

// An index: `linear`, `stop`, then easeIn, easeOut and easeInOut of Sine, Quad, Cubic, Quart,
// Quint, Expo, Circ, Back, Elastic and Bounce.
typedef int Easing;
enum { EASING_LINEAR, EASING_STOP, EASING_COUNT = 32 };

const char *easing_name(Easing easing);

// Names are case-sensitive, as everything in a skin is.
bool easing_from_name(const char *name, Easing *easing);

// Progress is clamped. `stop` is 0 until progress reaches 1.
double easing_apply(Easing easing, double progress);

// The curve from (0, 0) to (1, 1) with these control points, as CSS's cubic-bezier(). The x
// values must lie between 0 and 1.
double easing_bezier(double x1, double y1, double x2, double y2, double progress);
