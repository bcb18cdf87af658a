// The size of the screen that a skin was drawn for. Most do not say.
#include "skin/lr2/importer.h"

enum { LARGEST_SIDE = 16384 };

// By the number that #RESOLUTION gives them.
static const Lr2Canvas SIZES[] = {{640, 480}, {1280, 720}, {1920, 1080}, {3840, 2160}};
enum { SIZE_COUNT = G_N_ELEMENTS(SIZES) };

// The share of objects that may be parked outside the screen.
static const double PARKED_SHARE = 0.15;

void lr2_canvas_read(Importer *importer, const Row *row, int cell) {
    Lr2Canvas given = {lr2_row_number(row, cell), lr2_row_number(row, cell + 1)};
    if (given.width > 0 && given.height > 0 && MAX(given.width, given.height) <= LARGEST_SIDE)
        importer->canvas = given;
    else if (given.width >= 0 && given.width < SIZE_COUNT && given.height == 0)
        importer->canvas = SIZES[given.width];
    else
        importer_note(importer, row->place, "the resolution is left out: it is not a size");
}

// The smallest that holds most objects where they come to rest, unless one fills a larger exactly.
Lr2Canvas lr2_canvas_guess(const Importer *importer) {
    int held[SIZE_COUNT] = {0};
    int filled = 0;
    for (guint i = 0; i < importer->objects->len; i++) {
        const Object *object = importer->objects->pdata[i];
        if (object->keys->len == 0 || object->spec->kind == OBJECT_COMBO)
            continue;
        const Row *last = object->keys->pdata[object->keys->len - 1];
        int x = lr2_row_number(last, DST_X);
        int y = lr2_row_number(last, DST_Y);
        int w = lr2_row_number(last, DST_W);
        int h = lr2_row_number(last, DST_H);
        for (int size = 0; size < SIZE_COUNT; size++) {
            held[size] += x + w / 2 < SIZES[size].width && y + h / 2 < SIZES[size].height;
            if (x == 0 && y == 0 && w == SIZES[size].width && h == SIZES[size].height)
                filled = MAX(filled, size);
        }
    }
    int size = filled;
    while (held[size] < (1 - PARKED_SHARE) * held[SIZE_COUNT - 1])
        size++;
    return SIZES[size];
}
