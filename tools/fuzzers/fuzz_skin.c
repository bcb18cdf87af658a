// Loads a skin and, if it loads, draws and inspects it with nothing on and with everything on.
#include "fuzzer.h"
#include "screens/scenes.h"
#include "skin/skin.h"

#include <math.h>

static const float POINTS[] = {0.2F, -1, 0.9F};
static const SkinNote NOTES[] = {
    {.kind = SKIN_NOTE_PLAIN, .position = 0.7F},
    {.kind = SKIN_NOTE_LONG, .position = -0.1F, .end = 0.5F, .held = true},
    {.kind = SKIN_NOTE_MINE, .position = 0.9F},
};

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    *picture = (SkinPicture){1, 240, 64};
    return true;
}

static void fill(const SkinName *names, int count, SkinValue *values);

static void fill_row(void *list, int row, SkinValue *fields) {
    fill(((const SkinName *)list)->fields, ((const SkinName *)list)->field_count, fields);
}

static void fill(const SkinName *names, int count, SkinValue *values) {
    for (int slot = 0; slot < count; slot++) {
        SkinNameKind kind = names[slot].kind;
        if (kind == SKIN_TEXT)
            values[slot].text = "A title, 曲名";
        else if (kind == SKIN_SERIES)
            values[slot].series = (SkinSeries){POINTS, .count = G_N_ELEMENTS(POINTS)};
        else if (kind == SKIN_LIST)
            values[slot].list = (SkinList){7, 2, 0.3F, fill_row, (void *)&names[slot], fill_row};
        else if (kind == SKIN_PICTURE)
            values[slot].picture = (SkinPicture){2, 300, 200};
        else if (kind != SKIN_AREA)
            values[slot] = skin_timer(slot * 0.37);
    }
}

static void check_view(void *data, const SkinElementView *view) {
    g_assert(!view->text || g_utf8_validate(view->text, -1, NULL));
    g_assert(isfinite(view->bounds.x + view->bounds.y + view->bounds.w + view->bounds.h));
}

static void draw(Skin *skin) {
    const SkinScene *scene = skin_info(skin)->scene;
    g_autofree SkinValue *values = g_new0(SkinValue, scene->name_count);
    SkinState state = {.values = values};
    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(skin, &state, list);
    g_assert(!list->clip.enabled);

    fill(scene->names, scene->name_count, values);
    state = (SkinState){values, .bar_lines = POINTS, .bar_line_count = G_N_ELEMENTS(POINTS),
                        .has_pointer = true};
    for (int lane = 0; lane < LANE_COUNT; lane++)
        state.lanes[lane] = (SkinLane){NOTES, G_N_ELEMENTS(NOTES)};
    skin_inspect(skin, &state, check_view, NULL);
    SkinHit hit;
    skin_hit(skin, (DrawPoint){5, 5}, &hit);
}

// The input can name itself as a picture, a bitmap font or an include.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char BASE[] =
        "$a = 1\ncomponent c($b: 2) { rect {w: $a, h: $b} }\ngroup[g] { c() }\n";
    fuzzer_write_file("base", (const uint8_t *)BASE, sizeof BASE - 1);
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .mode = (Mode)(size % MODE_COUNT),
                       .host = {.load_picture = load_picture}};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_load(fuzzer_write_file("in", data, size), &setup, diagnostics);
    g_assert((skin == NULL) == (diagnostics_error_count(diagnostics) > 0));
    if (skin)
        draw(skin);
    return 0;
}
