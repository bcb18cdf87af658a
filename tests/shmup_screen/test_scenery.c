// What Scenery and Landmark blocks do to the pixels of a frame, and that they do nothing to a run.
#include "base/paths.h"
#include "screens/shmup/field_painter.h"
#include "shmup/generate.h"
#include "support/support.h"

#include <math.h>

enum { WIDTH = FIELD_WIDTH / 2, HEIGHT = FIELD_HEIGHT / 2, PIXELS = WIDTH * HEIGHT };

static Video *video;
static FieldPainter *painter;
static Chart *chart; // two beats a second

typedef struct {
    Stage *stage;
    StagePlan *plan;
    Shmup *run;
    ShmupView *view;
} Flight;

static void flight_clear(Flight *flight) {
    shmup_view_free(flight->view);
    shmup_free(flight->run);
    stage_plan_free(flight->plan);
    stage_free(flight->stage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flight, flight_clear)

static Flight flight_of_text(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Flight flight = {.stage = stage_parse("s.stage", text, NULL, diagnostics),
                     .view = shmup_view_new()};
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    flight.plan = stage_plan_new(flight.stage, chart, DIFFICULTY_STANDARD, 0, diagnostics);
    flight.run = shmup_new(flight.plan, NULL);
    return flight;
}

static Flight flight_of(const char *body) {
    g_autofree char *text = g_strdup_printf("Stage s { chart = \"s.bms\" %s }", body);
    return flight_of_text(text);
}

// The backdrop alone, with no ship.
static Picture *frame_at(Flight *flight, double time_s, BgaFrame song) {
    shmup_advance(flight->run, (int64_t)(time_s * 1e6));
    shmup_view_update(flight->view, flight->run, (int64_t)(time_s * 1e6));
    const ShmupView view = {.lane = flight->view->lane, .status = {.pulse = 1}};
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, WIDTH, HEIGHT);
    field_painter_set_map(painter, view.lane.map, NULL);
    field_painter_draw(
        painter,
        &(FieldFrame){.view = &view, .song = song, .time_s = time_s, .allows_flashes = true}, list,
        (DrawRect){0, 0, WIDTH, HEIGHT});
    video_begin(video);
    video_draw(video, list);
    return video_capture(video, NULL);
}

static Picture *frame_of(const char *body, BgaFrame song) {
    g_auto(Flight) flight = flight_of(body);
    return frame_at(&flight, 1, song);
}

static int brightest(const Picture *frame) {
    int most = 0;
    for (const DrawColor *pixel = frame->pixels; pixel < frame->pixels + PIXELS; pixel++)
        most = MAX(most, MAX(pixel->r, MAX(pixel->g, pixel->b)));
    return most;
}

static DrawColor mean_of_rows(const Picture *frame, int first, int end) {
    int red = 0, green = 0, blue = 0;
    for (int i = first * WIDTH; i < end * WIDTH; i++) {
        red += frame->pixels[i].r;
        green += frame->pixels[i].g;
        blue += frame->pixels[i].b;
    }
    const int count = (end - first) * WIDTH;
    return (DrawColor){(uint8_t)(red / count), (uint8_t)(green / count), (uint8_t)(blue / count),
                       255};
}

static int pixels_that_differ(const Picture *a, const Picture *b) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += abs(a->pixels[i].r - b->pixels[i].r) + abs(a->pixels[i].g - b->pixels[i].g) +
                     abs(a->pixels[i].b - b->pixels[i].b) >
                 9;
    return count;
}

static void test_it_changes_no_run_and_is_stored_with_it(void) {
#define FIGHT "Wave { from = 2  to = 12  entity = sentry  Cannon { every = 1  pattern = snipe } }"
    g_auto(Flight) plain = flight_of(FIGHT);
    g_auto(Flight) dressed =
        flight_of(FIGHT "Scenery { land = city  props = tanks } Landmark { beat = 4  art = dish }"
                        "Scenery { from = 6  light = neon  landColor = \"#123456\" }");
    g_autofree char *stored = stage_resolved_text(dressed.stage);
    g_auto(Flight) replayed = flight_of_text(stored);
    shmup_advance(plain.run, 8000000);
    shmup_advance(dressed.run, 8000000);
    g_assert_cmpint(shmup_result(plain.run).hits, >, 0);
    const ShmupResult result = shmup_result(dressed.run), expected = shmup_result(plain.run);
    g_assert_cmpstr(result.state_hash, ==, expected.state_hash);
    g_autoptr(Picture) seen = frame_at(&dressed, 8, (BgaFrame){0});
    g_autoptr(Picture) seen_again = frame_at(&replayed, 8, (BgaFrame){0});
    g_assert_cmpint(pixels_that_differ(seen, seen_again), ==, 0);

    const Scene *last = &replayed.view->lane.scenery->scenes[1];
    g_assert_true(last->land == LAND_CITY && last->props == PROPS_TANKS &&
                  last->light == LIGHT_NEON);
    g_assert_cmphex(last->colors.land, ==, 0x123456);
}

static void test_every_name_shows_and_none_outshines_a_bullet(void) {
    static const struct {
        const char *opening;
        const char *const *names;
    } KEYS[] = {{"land", LAND_NAMES + 1},     {"props", PROPS_NAMES},
                {"overhead", OVERHEAD_NAMES}, {"weather", WEATHER_NAMES},
                {"light", LIGHT_NAMES},       {"} Landmark { beat = 2  kind", LANDMARK_NAMES}};
    for (size_t key = 0; key < G_N_ELEMENTS(KEYS); key++) {
        g_autoptr(Picture) last = NULL;
        for (const char *const *name = KEYS[key].names; *name; name++) {
            g_autofree char *body = g_strdup_printf(
                "brightness = 1  Scenery { land = mosaic  light = radiant  floorColor = \"#fff\"  "
                "glowColor = \"#fff\" } Scenery { %s = %s }",
                KEYS[key].opening, *name);
            g_auto(Flight) flight = flight_of(body);
            Picture *frame = frame_at(&flight, key < 2 ? 12 : 2, (BgaFrame){0});
            g_assert_cmpint(brightest(frame), <=, 255 * 2 / 3 + 2);
            if (last)
                g_assert_cmpint(pixels_that_differ(frame, last), >, 20);
            picture_free(last);
            last = frame;
        }
    }
}

static void test_new_ground_comes_from_the_top_on_its_beat(void) {
    g_auto(Flight) flight = flight_of("Scenery { land = isles  rise = 0  floorColor = \"#00f\" }"
                                      "Scenery { from = 32  floorColor = \"#f00\" }");
    g_autoptr(Picture) before = frame_at(&flight, 8, (BgaFrame){0});
    g_autoptr(Picture) on_the_beat = frame_at(&flight, 16, (BgaFrame){0});
    g_assert_cmpint(mean_of_rows(before, 0, 10).r, <, 10);
    g_assert_cmpint(mean_of_rows(on_the_beat, 0, 10).r, >, mean_of_rows(on_the_beat, 0, 10).b);
    g_assert_cmpint(mean_of_rows(on_the_beat, HEIGHT - 10, HEIGHT).r, <, 10);
}

static void test_a_ground_unit_has_land_under_it(void) {
    for (const char *const *land = LAND_NAMES + 1; *land; land++) {
        g_autofree char *sea = g_strdup_printf("Scenery { land = %s  rise = 0  valley = 1  "
                                               "floorColor = \"#000\"  landColor = \"#f00\" "
                                               "glowColor = \"#000\" }",
                                               *land);
        g_autofree char *manned = g_strconcat(
            sea, "Wave { from = 2  to = 8  entity = pillbox  enter = ground  at = (192, 200) }",
            NULL);
        g_autoptr(Picture) open = frame_of(sea, (BgaFrame){0});
        g_autoptr(Picture) island = frame_of(manned, (BgaFrame){0});
        int risen = 0; // of the 144 pixels that the unit covers
        for (int y = 94; y < 106; y++)
            for (int x = 90; x < 102; x++)
                risen += island->pixels[y * WIDTH + x].r > open->pixels[y * WIDTH + x].r;
        g_test_message("%s: %d", *land, risen);
        g_assert_cmpint(risen, >, 144 / 2);
    }
}

static void test_a_first_block_waits_for_its_beat(void) {
    g_autoptr(Picture) plain = frame_of("", (BgaFrame){0});
    g_autoptr(Picture) waiting = frame_of(
        "Scenery { from = 84  land = city  light = dusk  overhead = clouds }", (BgaFrame){0});
    g_assert_cmpint(pixels_that_differ(plain, waiting), ==, 0);
}

static void test_scenes_cannot_strobe(void) {
    g_autoptr(GString) body = g_string_new("tilesPerBeat = 0  brightness = 1");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(
            body, " Scenery { from = %d/4  land = fields  light = %s  landColor = \"%s\" }", i,
            i % 2 ? "night" : "radiant", i % 2 ? "#000" : "#fff");
    g_auto(Flight) flight = flight_of(body->str);
    g_autoptr(Picture) bright = frame_at(&flight, 2.06, (BgaFrame){0});
    g_autoptr(Picture) dark = frame_at(&flight, 2.19, (BgaFrame){0});
    g_assert_cmpint(abs(mean_of_rows(bright, 0, HEIGHT).g - mean_of_rows(dark, 0, HEIGHT).g), <,
                    16);
}

static Picture *picture_of(DrawColor most, DrawColor rest) {
    Picture *picture = picture_new(8, 8);
    for (int i = 0; i < 64; i++)
        picture->pixels[i] = i < 48 ? most : rest;
    return picture;
}

static void test_the_songs_picture_gives_the_hues(void) {
    g_autoptr(Picture) grey = picture_of(DRAW_WHITE, (DrawColor){40, 40, 40, 255});
    g_autoptr(Picture) art = picture_of((DrawColor){90, 0, 0, 255}, (DrawColor){0, 200, 0, 255});
    g_assert_false(palette_of(grey).is_found);
    const BgaFrame song = {.palette = palette_of(art)};
    g_assert_cmphex(song.palette.main, ==, 0xff3333);
    g_assert_cmphex(song.palette.second, ==, 0x66ff66);

    g_autoptr(Picture) own = frame_of("Scenery { land = isles  rise = 0 }", song);
    g_autoptr(Picture) no_art =
        frame_of("Scenery { land = isles  rise = 0  songColors = 1 }", (BgaFrame){0});
    g_autoptr(Picture) dyed = frame_of("Scenery { land = isles  rise = 0  songColors = 1 }", song);
    g_assert_cmpint(pixels_that_differ(own, no_art), ==, 0);
    g_assert_cmpfloat(mean_of_rows(own, 0, HEIGHT).b, >, 3.0 * mean_of_rows(own, 0, HEIGHT).r);
    g_assert_cmpfloat(mean_of_rows(dyed, 0, HEIGHT).g, >, 1.8 * mean_of_rows(dyed, 0, HEIGHT).b);
}

static void test_a_bga_is_dim_and_only_where_asked_for(void) {
    g_autoptr(Gallery) gallery = gallery_new(video);
    const BgaFrame song = {.has_animation = true,
                           .channels[CHART_PICTURE_BASE] =
                               gallery_add(gallery, picture_of(DRAW_WHITE, DRAW_WHITE))};
#define BLACK                                                                                      \
    "Scenery { land = nebula  floorColor = \"#000\"  landColor = \"#000\"  glowColor = \"#000\"  " \
    "rise = 0"
    g_autoptr(Picture) without = frame_of(BLACK " }", song);
    g_autoptr(Picture) with = frame_of(BLACK " bga = 1 }", song);
    g_assert_cmpint(mean_of_rows(without, 0, HEIGHT).r, <, 5);
    g_assert_cmpint(mean_of_rows(with, 0, HEIGHT).r, >, 60);
    g_assert_cmpint(mean_of_rows(with, 0, HEIGHT).r, <, 89); // a tenth of white's light
}

static void test_a_generated_song_keeps_its_land_and_lights_its_climax(void) {
    g_autofree char *path = paths_bundled("charts/first-light/normal.bms");
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) song = chart_load(path, NULL, diagnostics, NULL);
    g_auto(GeneratedStage) generated = {0};
    g_assert_true(stage_generate(song, &(GenerateOptions){0}, &generated, diagnostics));
    g_autoptr(Shmup) run = shmup_new(generated.plan, NULL);
    g_autoptr(ShmupView) view = shmup_view_new();
    shmup_view_update(view, run, 0);
    const Scenery *scenery = view->lane.scenery;
    const StageInfo *info = stage_info(generated.stage);
    g_assert_cmpuint(scenery->scene_count, ==, info->section_count);
    g_assert_cmpuint(scenery->landmark_count, >=, 2);
    unsigned lights = 0;
    for (size_t i = 0; i < scenery->scene_count; i++) {
        const Scene *scene = &scenery->scenes[i];
        const SectionKind kind = info->sections[i].kind;
        g_assert_true(scene->land != LAND_MAP && scene->land == scenery->scenes[0].land);
        g_assert_cmpint(scene->light >= LIGHT_RADIANT, ==,
                        kind == SECTION_CHORUS || kind == SECTION_CLIMAX);
        lights += i > 0 && scene->light != scene[-1].light;
    }
    g_assert_cmpuint(lights, >=, 3);
}

static void test_blocks_out_of_order_are_an_error(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_null(stage_parse(
        "s.stage", "Stage s { chart = \"s.bms\"\nScenery { from = 8 }\nScenery { from = 4 } }",
        NULL, diagnostics));
    g_assert_cmpint(diagnostics_first_error(diagnostics)->place.line, ==, 3);
}

int main(int argc, char **argv) {
    static const char CHART[] = "#BPM 120\n#01011:01\n";
    support_init(&argc, &argv);
    video = video_new(&(VideoOptions){.headless = true, .width = WIDTH, .height = HEIGHT}, NULL);
    painter = field_painter_new(video, NULL);
    chart = chart_parse("s.bms", CHART, sizeof CHART - 1, NULL, NULL, NULL);
    g_test_add_func("/scenery/changes-no-run", test_it_changes_no_run_and_is_stored_with_it);
    g_test_add_func("/scenery/every-name", test_every_name_shows_and_none_outshines_a_bullet);
    g_test_add_func("/scenery/new-ground", test_new_ground_comes_from_the_top_on_its_beat);
    g_test_add_func("/scenery/footings", test_a_ground_unit_has_land_under_it);
    g_test_add_func("/scenery/first-block", test_a_first_block_waits_for_its_beat);
    g_test_add_func("/scenery/no-strobe", test_scenes_cannot_strobe);
    g_test_add_func("/scenery/song-colors", test_the_songs_picture_gives_the_hues);
    g_test_add_func("/scenery/bga", test_a_bga_is_dim_and_only_where_asked_for);
    g_test_add_func("/scenery/generated",
                    test_a_generated_song_keeps_its_land_and_lights_its_climax);
    g_test_add_func("/scenery/out-of-order", test_blocks_out_of_order_are_an_error);
    const int status = g_test_run();
    chart_free(chart);
    field_painter_free(painter);
    video_free(video);
    return status;
}
