#include "video/palette.h"

#include <math.h>

enum { SAMPLES_A_SIDE = 48, HUES = 12 };

// The pixels of one hue, each counted by how colourful it is.
typedef struct {
    double red, green, blue, weight;
} Pile;

static void add_pixel(Pile piles[HUES], DrawColor pixel) {
    const int chroma = MAX(pixel.r, MAX(pixel.g, pixel.b)) - MIN(pixel.r, MIN(pixel.g, pixel.b));
    const double radians = atan2(sqrt(3) * (pixel.g - pixel.b), 2 * pixel.r - pixel.g - pixel.b);
    Pile *pile = &piles[(lround(radians / (2 * G_PI) * HUES) + HUES) % HUES];
    *pile = (Pile){pile->red + chroma * pixel.r, pile->green + chroma * pixel.g,
                   pile->blue + chroma * pixel.b, pile->weight + chroma};
}

// Returns the heaviest, and empties it and its neighbours, so that the next is another colour.
static Pile take_heaviest(Pile piles[HUES]) {
    int best = 0;
    for (int hue = 1; hue < HUES; hue++)
        best = piles[hue].weight > piles[best].weight ? hue : best;
    const Pile taken = piles[best];
    piles[(best + HUES - 1) % HUES] = piles[best] = piles[(best + 1) % HUES] = (Pile){0};
    return taken;
}

// Its hue, with this share of white, so that a pale picture does not make a grey land.
static uint32_t color_of(Pile pile, double white) {
    const double channels[] = {pile.red, pile.green, pile.blue};
    const double most = fmax(pile.red, fmax(pile.green, pile.blue));
    const double least = fmin(pile.red, fmin(pile.green, pile.blue));
    uint32_t rgb = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        rgb = rgb << 8 | (uint32_t)lround(
                             255 * (white + (1 - white) * (channels[i] - least) / (most - least)));
    return rgb;
}

Palette palette_of(const Picture *picture) {
    const double least_weight = 3.0 * SAMPLES_A_SIDE * SAMPLES_A_SIDE, least_share = 0.06;
    Pile piles[HUES] = {0};
    for (int down = 0; picture->pixels && down < SAMPLES_A_SIDE; down++) {
        const size_t row = (size_t)picture->rows * down / SAMPLES_A_SIDE;
        for (int across = 0; across < SAMPLES_A_SIDE; across++)
            add_pixel(piles, picture->pixels[row * picture->columns +
                                             (size_t)picture->columns * across / SAMPLES_A_SIDE]);
    }
    const Pile main = take_heaviest(piles);
    if (main.weight < least_weight)
        return (Palette){0};
    Pile second = take_heaviest(piles), accent = take_heaviest(piles);
    if (second.weight < least_share * main.weight)
        second = main;
    if (accent.weight < least_share * main.weight)
        accent = second;
    return (Palette){true, color_of(main, 0.2), color_of(second, 0.4), color_of(accent, 0.5)};
}
