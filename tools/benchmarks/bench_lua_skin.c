// A frame of a play skin in Lua that is heavier than the real ones: each of its functions asks the
// game something, and 200 of them make garbage, so the collector's steps fall inside frames.
#include "benchmarks/bench.h"
#include "screens/play/play_names.h"
#include "skin/names.h"
#include "skin/skin.h"

#include <glib/gstdio.h>

enum { FRAMES = 5000, FRAMES_PER_SECOND = 240, DESTINATIONS = 1000 };

// clang-format off
static const char SKIN[] =
    "local state = require('main_state')\n"
    "local skin = {type = 0, source = {{id = 0, path = 'a.png'}}, font = {{id = 0, path = 'a.png'}},\n"
    "              image = {}, value = {}, text = {}, destination = {}}\n"
    "for i = 1, 1000 do\n"
    "  local kind = i % 10\n"
    "  local shown = {id = i, timer = 41, loop = 0,\n"
    "                 dst = {{x = i, y = 0, w = 9, h = 9, acc = i % 3}, {time = 900, y = 90, a = 99}}}\n"
    "  if kind == 0 then\n"
    "    table.insert(skin.value, {id = i, src = 0, w = 100, h = 10, divx = 10, digit = 4,\n"
    "      value = function() return math.floor(state.exscore() * 100 / (state.number(74) + i)) end})\n"
    "  elseif kind == 1 then\n"
    "    table.insert(skin.text, {id = i, font = 0, size = 9,\n"
    "      value = function() return string.format('%d / %d', state.exscore(), i) end})\n"
    "  else\n"
    "    table.insert(skin.image, {id = i, src = 0, w = 40, h = 10, divx = 4, cycle = 200})\n"
    "  end\n"
    "  if kind == 2 then\n"
    "    shown.timer = function() return state.timer(41) + i end\n"
    "  elseif kind == 3 then\n"
    "    shown.draw = function()\n"
    "      local counts = {state.number(110), state.number(111), state.number(112)}\n"
    "      return counts[1] + counts[2] + counts[3] >= 0\n"
    "    end\n"
    "  elseif kind > 6 then\n"
    "    shown.draw = function() return not state.option(80) and state.number(107) <= 100 end\n"
    "  end\n"
    "  skin.destination[i] = shown\n"
    "end\n"
    "return skin\n";
// clang-format on

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    *picture = (SkinPicture){1, 256, 256};
    return true;
}

static double frame_ms(Skin *skin, DrawList *list, int frame) {
    NameTable names = scene_names(&play_names);
    SkinValue values[PLAY_NAME_COUNT] = {0};
    values[SKIN_SCENE_TIMER] = values[PLAY_PLAYING] =
        skin_timer(1 + (double)frame / FRAMES_PER_SECOND);
    values[names_find(names, SKIN_NUMBER, "ex_score", NO_INDEX)].number = frame;
    double before_s = bench_thread_seconds();
    skin_draw(skin, &(SkinState){.values = values}, list);
    double spent_s = bench_thread_seconds() - before_s;
    g_assert(list->count >= DESTINATIONS);
    return 1000 * spent_s;
}

int main(void) {
    g_autofree char *folder = g_dir_make_tmp("beatfall-bench-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "a.luaskin", NULL);
    g_autofree char *picture = g_build_filename(folder, "a.png", NULL);
    if (!g_file_set_contents(path, SKIN, -1, NULL) || !g_file_set_contents(picture, "", 0, NULL))
        g_error("cannot write to %s", folder);

    SkinSetup setup = {&play_names, .mode = MODE_7K, .host = {.load_picture = load_picture}};
    g_autoptr(Skin) skin = skin_load(path, &setup, NULL);
    g_autoptr(DrawList) list = draw_list_new();
    g_autofree double *times_ms = g_new(double, FRAMES);
    frame_ms(skin, list, 0); // builds it
    for (int frame = 0; frame < FRAMES; frame++)
        times_ms[frame] = frame_ms(skin, list, frame);
    g_assert(diagnostics_count(skin_problems(skin)) == 0);
    bench_report((BenchRow){"A frame of a Lua skin with 700 functions and 1,000 destinations, up "
                            "to the draw list, 99th percentile",
                            "ms", bench_percentile(times_ms, FRAMES, 0.99),
                            .goal = BENCH_VALUE_AT_MOST, .target = 1});
    g_remove(path);
    g_remove(picture);
    g_rmdir(folder);
    return 0;
}
