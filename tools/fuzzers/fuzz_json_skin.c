// Loads a skin in beatoraja's JSON, which also reaches every kind of object and the Lua in its
// fields, and draws it in made-up states.
#include "fuzzer.h"
#include "screens/scenes.h"
#include "skin/names.h"
#include "skin/skin.h"

#include <glib/gstdio.h>

enum { NOTES = 3 };

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    *picture = (SkinPicture){1, 256, 256};
    return true;
}

static void fill_row(void *data, int row, SkinValue *fields) {}

static void draw(Skin *skin, double number) {
    static const float POINTS[] = {0, 50, 100, 20}, BAR_LINES[] = {0.5F};
    static const SkinNote SOME_NOTES[NOTES] = {{SKIN_NOTE_PLAIN, .position = 0.1F},
                                               {SKIN_NOTE_LONG, 0.2F, .end = 2},
                                               {SKIN_NOTE_MINE, .position = 0.9F}};
    NameTable names = scene_names(skin_info(skin)->scene);
    g_autofree SkinValue *values = g_new0(SkinValue, names.count);
    for (int i = 0; i < names.count; i++) {
        values[i] = (SkinValue){.on = number > 0, .number = number};
        if (names.names[i].kind == SKIN_TEXT)
            values[i].text = "A あ";
        else if (names.names[i].kind == SKIN_SERIES)
            values[i].series = (SkinSeries){POINTS, .count = G_N_ELEMENTS(POINTS)};
        else if (names.names[i].kind == SKIN_LIST)
            values[i].list = (SkinList){.count = 2, .slide = 0.5F, .fill_row = fill_row};
    }
    SkinState state = {values, .bar_lines = BAR_LINES, .bar_line_count = 1};
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        state.lanes[lane].notes = SOME_NOTES;
        state.lanes[lane].count = NOTES;
    }
    g_autoptr(DrawList) list = draw_list_new();
    skin_draw(skin, &state, list);
    skin_press(skin, (DrawPoint){5, list->height - 5}, SKIN_PRESS_LEFT);
    g_assert(!skin_has_failed(skin) || list->count == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_mkdir("pack", 0700);
    fuzzer_write_file("pack/a.png", data, 0);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    SkinSetup setup = {.scenes = ALL_SCENES, .host = {.load_picture = load_picture}};
    g_autoptr(Skin) skin =
        skin_load(fuzzer_write_file("pack/in.json", data, size), &setup, diagnostics);
    g_assert((skin == NULL) == (diagnostics_error_count(diagnostics) > 0));
    for (int frame = 0; skin && frame < 3; frame++)
        draw(skin, frame * 1.5);
    return 0;
}
