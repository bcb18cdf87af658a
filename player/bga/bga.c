#include "bga/bga.h"

#include "base/io/files.h"
#include "bga/artwork.h"
#include "chart/chart_files.h"
#include "chart/sorted_search.h"

// A picture event, with its file.
typedef struct {
    double time_s;
    const Exhibit *exhibit; // NULL clears the channel
} Showing;

struct Bga {
    BgaOptions options;
    Artwork *artwork;
    const Exhibit *stage_file, *banner, *back;
    GArray *channels[CHART_PICTURE_CHANNEL_COUNT]; // Showings by time
    bool has_animation;
};

static const Exhibit *add_still(Bga *bga, FileFinder *finder, const char *name) {
    g_autofree char *path = file_finder_find(finder, name, CHART_PICTURE_EXTENSIONS);
    return path && !movie_has_extension(path) ? artwork_add(bga->artwork, path, false) : NULL;
}

// The path of each of the chart's pictures, or NULL.
static GPtrArray *find_pictures(const Chart *chart, FileFinder *finder, Diagnostics *diagnostics) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    const ChartPicture *first_missing = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < chart->picture_count; i++) {
        char *path = file_finder_find(finder, chart->pictures[i].file, CHART_PICTURE_EXTENSIONS);
        g_ptr_array_add(paths, path);
        if (!path && missing++ == 0)
            first_missing = &chart->pictures[i];
    }
    // With none at all the song was installed without its BGA, as many are on purpose.
    if (first_missing && missing < chart->picture_count)
        diagnostics_warn(diagnostics, (Place){.file = chart->path, .line = first_missing->line},
                         "%zu of %zu pictures are missing, such as '%s'", missing,
                         chart->picture_count, first_missing->file);
    return paths;
}

static void add_animation(Bga *bga, const Chart *chart, const GPtrArray *paths) {
    for (size_t i = 0; i < chart->picture_event_count; i++) {
        const ChartPictureEvent *event = &chart->picture_events[i];
        const char *path = event->picture == CHART_NO_SLOT ? NULL : paths->pdata[event->picture];
        Showing showing = {.time_s = event->at.time_s};
        if (path)
            showing.exhibit =
                artwork_add(bga->artwork, path, event->channel == CHART_PICTURE_LAYER);
        bga->has_animation |= path && event->channel != CHART_PICTURE_MISS;
        g_array_append_val(bga->channels[event->channel], showing);
    }
}

Bga *bga_new(Video *video, const Chart *chart, BgaOptions options, Diagnostics *diagnostics) {
    Bga *bga = g_new0(Bga, 1);
    bga->options = options;
    bga->artwork = artwork_new(video);
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        bga->channels[channel] = g_array_new(FALSE, FALSE, sizeof(Showing));

    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    bga->stage_file = add_still(bga, finder, chart->header.stage_file);
    bga->banner = add_still(bga, finder, chart->header.banner);
    bga->back = add_still(bga, finder, chart->header.back_picture);
    if (!options.stills_only) {
        g_autoptr(GPtrArray) paths = find_pictures(chart, finder, diagnostics);
        add_animation(bga, chart, paths);
    }
    return bga;
}

void bga_free(Bga *bga) {
    if (!bga)
        return;
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        g_array_unref(bga->channels[channel]);
    artwork_free(bga->artwork);
    g_free(bga);
}

double bga_load(Bga *bga, Diagnostics *diagnostics) {
    double loaded = artwork_load(bga->artwork, bga->options.waits);
    if (loaded >= 1)
        artwork_report_failures(bga->artwork, diagnostics);
    return loaded;
}

static SkinPicture picture_of(const Exhibit *exhibit) {
    return exhibit ? exhibit->picture : (SkinPicture){0};
}

static SkinPicture show_channel(const Bga *bga, const GArray *showings, double time_s) {
    if (showings->len == 0)
        return (SkinPicture){0};
    size_t started = sorted_count_not_after(&g_array_index(showings, Showing, 0).time_s,
                                            sizeof(Showing), showings->len, time_s);
    // Before the first event its video is told the time too, so its first frames are ready.
    const Showing *showing = &g_array_index(showings, Showing, MAX(started, 1) - 1);
    if (showing->exhibit && showing->exhibit->movie)
        movie_show(showing->exhibit->movie, time_s - showing->time_s, bga->options.waits);
    return picture_of(started > 0 ? showing->exhibit : NULL);
}

BgaFrame bga_frame(Bga *bga, int64_t time_us) {
    BgaFrame frame = {.stage_file = picture_of(bga->stage_file),
                      .banner = picture_of(bga->banner),
                      .back = picture_of(bga->back),
                      .has_animation = bga->has_animation};
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        frame.channels[channel] = show_channel(bga, bga->channels[channel], us_to_seconds(time_us));
    return frame;
}
