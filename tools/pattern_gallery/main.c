// Writes docs/patterns.md and its pictures: each bundled pattern, fired by the game's own engine.
#include "screens/shmup/field_painter.h"

enum { PANE_WIDTH = 144, PANE_HEIGHT = 168, PANE_GAP = 4, COLUMNS = 3, MOMENTS = 40 };

static const char CHART[] = "#BPM 120\n#00811:01\n";

typedef struct {
    Video *video;
    FieldPainter *painter;
    Chart *chart;
    Diagnostics *diagnostics;
} Studio;

// How much of the pattern a view shows: its hazards, by how much of the field they reach.
static double interest(const ShmupView *view) {
    enum { CELL = 32, ACROSS = FIELD_WIDTH / CELL, DOWN = FIELD_HEIGHT / CELL, BEAM_WORTH = 30 };
    bool is_reached[DOWN][ACROSS] = {0};
    double worth = 0;
    for (size_t i = 0; i < view->bullet_count; i++) {
        const ViewBullet *bullet = &view->bullets[i];
        if (bullet->x < 0 || bullet->x >= FIELD_WIDTH || bullet->y < 0 || bullet->y >= FIELD_HEIGHT)
            continue;
        bool *cell = &is_reached[(int)bullet->y / CELL][(int)bullet->x / CELL];
        worth += bullet->alpha * (*cell ? 0.6 : 1);
        *cell = true;
    }
    for (size_t i = 0; i < view->beam_count; i++)
        worth += BEAM_WORTH * view->beams[i].alpha;
    return worth + 0.5 * (double)view->warning_count;
}

static int64_t most_telling_time_us(const StagePlan *plan, ShmupView *view) {
    g_autoptr(Shmup) shmup = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    int64_t best_us = 0;
    double best = 0;
    const double nearly = 0.9;
    for (int moment = 0; moment < MOMENTS; moment++) {
        const int64_t time_us = seconds_to_us(1 + 0.1 * moment);
        shmup_advance(shmup, time_us);
        shmup_view_update(view, shmup, time_us);
        if (shmup_result(shmup).hits > 0) // a hit clears bullets away
            break;
        best = fmax(best, interest(view));
        if (interest(view) >= nearly * best) // of equals the latest, whose trails say most
            best_us = time_us;
    }
    return best_us;
}

// Plays up to `time_us`, and returns a faint dot for where each bullet was on the way.
static GArray *follow_bullets(Shmup *shmup, ShmupView *view, int64_t time_us) {
    const int64_t dot_gap_us = 50000;
    GArray *dots = g_array_new(false, false, sizeof(ViewBullet));
    for (int64_t now_us = 0; now_us <= time_us; now_us += dot_gap_us) {
        shmup_advance(shmup, now_us);
        shmup_view_update(view, shmup, now_us);
        for (size_t i = 0; i < view->bullet_count; i++) {
            const ViewBullet *bullet = &view->bullets[i];
            const ViewBullet dot = {.x = bullet->x,
                                    .y = bullet->y,
                                    .radius = 1.1f,
                                    .alpha = 0.35f,
                                    .art = ART_PELLET,
                                    .color = bullet->color};
            g_array_append_val(dots, dot);
        }
    }
    return dots;
}

static bool draw_pane(const Studio *studio, const Stage *stage, Difficulty difficulty) {
    g_autoptr(StagePlan) plan =
        stage_plan_new(stage, studio->chart, difficulty, 0, studio->diagnostics);
    if (!plan)
        return false;
    g_autoptr(ShmupView) view = shmup_view_new();
    g_autoptr(Shmup) shmup = shmup_new(plan, NULL);
    g_autoptr(GArray) bullets = follow_bullets(shmup, view, most_telling_time_us(plan, view));
    g_array_append_vals(bullets, view->bullets, (guint)view->bullet_count);
    ShmupView shown = *view;
    shown.bullets = (const ViewBullet *)bullets->data;
    shown.bullet_count = bullets->len;
    shown.effect_count = 0;

    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, 2 * PANE_WIDTH + PANE_GAP, PANE_HEIGHT);
    const DrawRect pane = {(float)difficulty * (PANE_WIDTH + PANE_GAP), 0, PANE_WIDTH, PANE_HEIGHT};
    field_painter_draw(studio->painter, &(FieldFrame){.view = &shown}, list, pane);
    video_draw(studio->video, list);
    return true;
}

static bool save_picture(const Studio *studio, const char *pattern, const char *folder) {
    g_autofree char *text =
        g_strdup_printf("Stage gallery { chart = \"gallery.bms\"\n"
                        "  Volley { beat = 2  at = (192, 130)  pattern = \"%s\" } }",
                        pattern);
    g_autoptr(Stage) stage = stage_parse(pattern, text, NULL, studio->diagnostics);
    video_begin(studio->video);
    if (!stage || !draw_pane(studio, stage, DIFFICULTY_STANDARD) ||
        !draw_pane(studio, stage, DIFFICULTY_HYPER))
        return false;
    g_autofree char *path = g_strdup_printf("%s/patterns/%s.png", folder, pattern);
    g_autoptr(GError) error = NULL;
    if (video_save_png(studio->video, path, &error))
        return true;
    diagnostics_add_gerror(studio->diagnostics, path, error);
    return false;
}

static void write_gallery(const Studio *studio, const GArray *patterns, const char *folder) {
    g_autoptr(GString) page = g_string_new(NULL);
    g_string_printf(
        page,
        "# Bullet patterns\n\n"
        "Any [stage](stages.md) fires these %u patterns by name, as in `pattern = "
        "\"%s\"`. Each picture\n"
        "shows one volley and its trails: `standard` on the left and `hyper` on the right.\n\n"
        "`build/bin/make_pattern_gallery docs` writes this page from the library.\n\n"
        "| | | |\n|---|---|---|\n",
        patterns->len, g_array_index(patterns, LibraryPattern, 0).name);
    for (guint i = 0; i < patterns->len; i++) {
        const LibraryPattern *pattern = &g_array_index(patterns, LibraryPattern, i);
        if (!save_picture(studio, pattern->name, folder))
            return;
        const bool ends_row = i % COLUMNS == COLUMNS - 1 || i + 1 == patterns->len;
        g_string_append_printf(page, "| ![](patterns/%s.png)<br>`%s`: %s %s", pattern->name,
                               pattern->name, pattern->about, ends_row ? "|\n" : "");
    }
    g_autofree char *path = g_build_filename(folder, "patterns.md", NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, page->str, -1, &error))
        diagnostics_add_gerror(studio->diagnostics, path, error);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        g_printerr("Usage: make_pattern_gallery docs\n");
        return 2;
    }
    g_autofree char *pictures = g_build_filename(argv[1], "patterns", NULL);
    g_mkdir_with_parents(pictures,
                         0777); // if this fails, so does the first picture, with the cause
    const VideoOptions options = {
        .headless = true, .width = 2 * PANE_WIDTH + PANE_GAP, .height = PANE_HEIGHT};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Video) video = video_new(&options, NULL);
    g_autoptr(FieldPainter) painter = field_painter_new(video, diagnostics);
    g_autoptr(Chart) chart = chart_parse("gallery.bms", CHART, strlen(CHART), NULL, NULL, NULL);
    g_autoptr(GArray) patterns = stage_library_patterns(diagnostics);
    if (diagnostics_count(diagnostics) == 0)
        write_gallery(&(Studio){video, painter, chart, diagnostics}, patterns, argv[1]);
    diagnostics_print(diagnostics, stderr);
    return diagnostics_count(diagnostics) > 0;
}
