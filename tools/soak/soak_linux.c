// Plays songs and stages back to back in the real window, and prints the memory after each.
//
//   soak MINUTES CHART_OR_STAGE...
//
// A chart is played and then flown. Rounds alternate between autoplay and an idle player who cannot
// fail, whose plays are stored: give it a home of its own.
#include "base/limits.h"
#include "screens/play/play_screen.h"
#include "screens/scenes.h"
#include "screens/shmup/shmup_screen.h"
#include "session/preferences.h"

#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

enum { RESULT_SECONDS = 4 };

typedef struct {
    App *app;
    int64_t began_us;
    int round;
    bool has_result;
} Soak;

static void draw_nothing(Screen *screen, DrawList *list) {}

static void on_result(void *soak, const SessionResult *result) {
    ((Soak *)soak)->has_result = true;
}

static KeySource source_of(const Soak *soak) {
    return soak->round % 2 == 0 ? SOURCE_AUTO : SOURCE_LIVE;
}

static Screen *open_play(Soak *soak, const char *path, Diagnostics *diagnostics) {
    g_auto(SessionRequest)
        request = {.source = source_of(soak), .report = on_result, .report_data = soak};
    request.chart = chart_load(path, NULL, diagnostics, NULL);
    if (!request.chart)
        return NULL;
    request.play.options = preferences_play_options(app_settings(soak->app), request.chart->mode);
    request.play.options.gauge_shift = SHIFT_CONTINUE;
    return play_screen_new(soak->app, &request);
}

static Screen *open_run(Soak *soak, const char *path, Diagnostics *diagnostics) {
    g_auto(SessionRequest) request = {.source = source_of(soak),
                                      .run.options.no_fail = true,
                                      .report = on_result,
                                      .report_data = soak};
    if (!request_load_stage(&request, path, NULL, &(ChartOptions){0}, diagnostics))
        return NULL;
    return shmup_screen_new(soak->app, &request);
}

static double resident_megabytes(void) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        return 0;
    double pages = g_ascii_strtod(strchr(text, ' '), NULL);
    return pages * (double)sysconf(_SC_PAGESIZE) / MEGABYTES(1);
}

static double minutes_so_far(const Soak *soak) {
    return app_seconds_since(soak->app, soak->began_us) / 60;
}

static bool visit(Soak *soak, const char *path, bool flies) {
    App *app = soak->app;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Screen *screen = (flies ? open_run : open_play)(soak, path, diagnostics);
    if (!screen) {
        diagnostics_print(diagnostics, stderr);
        return false;
    }
    soak->has_result = false;
    app_push(app, screen);
    while (!soak->has_result)
        if (!app_frame(app))
            return false;
    for (int64_t shown_us = app_time_us(app); app_seconds_since(app, shown_us) < RESULT_SECONDS;)
        if (!app_frame(app))
            return false;
    while (app_depth(app) > 1)
        app_pop(app);
    app_frame(app);

    struct mallinfo2 heap = mallinfo2();
    g_autofree char *name = g_path_get_basename(path);
    printf("%5.1f min  round %d  heap %6.1f MB  resident %6.1f MB  %s %s\n", minutes_so_far(soak),
           soak->round, (double)(heap.uordblks + heap.hblkhd) / MEGABYTES(1), resident_megabytes(),
           flies ? "flew" : "played", name);
    return fflush(stdout) == 0;
}

int main(int argc, char **argv) {
    static const ScreenClass CLASS = {.draw = draw_nothing};
    double minutes = argc > 2 ? g_ascii_strtod(argv[1], NULL) : 0;
    if (!(minutes > 0)) {
        g_printerr("usage: soak MINUTES CHART_OR_STAGE...\n");
        return 2;
    }
    g_autoptr(GError) error = NULL;
    Soak soak = {0};
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){0}, &error);
    if (!app) {
        g_printerr("soak: %s\n", error->message);
        return 1;
    }
    soak = (Soak){.app = app, .began_us = app_time_us(app)};
    // It stands for song select: blank, under each song.
    app_push(app, screen_init(g_new0(Screen, 1), &CLASS, app));

    for (; minutes_so_far(&soak) < minutes; soak.round++)
        for (int i = 2; i < argc; i++) {
            bool is_chart = !g_str_has_suffix(argv[i], ".stage");
            if ((is_chart && !visit(&soak, argv[i], false)) || !visit(&soak, argv[i], true))
                return 1;
        }
    return 0;
}
