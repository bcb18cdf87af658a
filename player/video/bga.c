#include "video/bga.h"

#include "base/file_finder.h"
#include "chart/chart_files.h"
#include "chart/sorted_search.h"
#include "video/bga_loader.h"

// A picture event, with its file.
typedef struct {
    double time_s;
    const BgaImage *image; // NULL clears the channel
} Showing;

struct Bga {
    BgaOptions options;
    BgaLoader *loader;
    const BgaImage *stage_file, *banner, *back;
    GArray *channels[CHART_PICTURE_CHANNEL_COUNT]; // Showings by time
    bool has_animation;
};

enum { STILL_STAGE_FILE, STILL_BANNER, STILL_BACK, STILL_COUNT };
enum { NAMED_FILES = 3 };

// Where a chart's pictures are. A path is NULL for a file that is not there.
typedef struct {
    char *stills[STILL_COUNT];
    GPtrArray *animation; // by slot; empty with `stills_only`
    GPtrArray *missing;   // their names, each once
    GHashTable *is_missing;
    int first_missing_line;
} PictureFiles;

static void picture_files_clear(PictureFiles *files) {
    for (int i = 0; i < STILL_COUNT; i++)
        g_free(files->stills[i]);
    g_ptr_array_unref(files->animation);
    g_ptr_array_unref(files->missing);
    g_hash_table_unref(files->is_missing);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureFiles, picture_files_clear)

static void note_missing(PictureFiles *files, const char *name, int line) {
    if (*name == '\0' || !g_hash_table_add(files->is_missing, (char *)name))
        return;
    if (files->missing->len == 0)
        files->first_missing_line = line;
    g_ptr_array_add(files->missing, (char *)name);
}

static PictureFiles find_pictures(const Chart *chart, bool stills_only) {
    PictureFiles files = {.animation = g_ptr_array_new_with_free_func(g_free),
                          .missing = g_ptr_array_new(),
                          .is_missing = g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    for (size_t i = 0; !stills_only && i < chart->picture_count; i++) {
        const ChartPicture *picture = &chart->pictures[i];
        char *path = file_finder_find(finder, picture->file, CHART_PICTURE_EXTENSIONS);
        g_ptr_array_add(files.animation, path);
        if (!path)
            note_missing(&files, picture->file, picture->line);
    }
    const char *const names[STILL_COUNT] = {[STILL_STAGE_FILE] = chart->header.stage_file,
                                            [STILL_BANNER] = chart->header.banner,
                                            [STILL_BACK] = chart->header.back_picture};
    for (int i = 0; i < STILL_COUNT; i++) {
        g_autofree char *path = file_finder_find(finder, names[i], CHART_PICTURE_EXTENSIONS);
        if (path && !movie_has_extension(path))
            files.stills[i] = g_steal_pointer(&path);
        else
            note_missing(&files, names[i], 0);
    }
    return files;
}

static void report_missing(const PictureFiles *files, const Chart *chart,
                           Diagnostics *diagnostics) {
    guint count = files->missing->len;
    if (count == 0)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, NAMED_FILES); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", (char *)files->missing->pdata[i]);
    if (count > NAMED_FILES)
        g_string_append_printf(names, " and %u more", count - NAMED_FILES);
    int line = files->first_missing_line;
    diagnostics_warn(diagnostics, (Place){.file = chart->path, .line = line, .column = line > 0},
                     "%u %s missing: %s", count, count == 1 ? "picture is" : "pictures are",
                     names->str);
}

void bga_warn_of_missing(const Chart *chart, BgaOptions options, Diagnostics *diagnostics) {
    g_auto(PictureFiles) files = find_pictures(chart, options.stills_only);
    report_missing(&files, chart, diagnostics);
}

static const BgaImage *add_still(Bga *bga, const char *path) {
    return path ? bga_loader_add(bga->loader, path, false) : NULL;
}

static void add_animation(Bga *bga, const Chart *chart, const GPtrArray *paths) {
    for (size_t i = 0; i < chart->picture_event_count; i++) {
        const ChartPictureEvent *event = &chart->picture_events[i];
        const char *path = event->picture == CHART_NO_SLOT ? NULL : paths->pdata[event->picture];
        Showing showing = {.time_s = event->at.time_s};
        if (path)
            showing.image =
                bga_loader_add(bga->loader, path, event->channel == CHART_PICTURE_LAYER);
        bga->has_animation |= path && event->channel != CHART_PICTURE_MISS;
        g_array_append_val(bga->channels[event->channel], showing);
    }
}

Bga *bga_new(Video *video, const Chart *chart, BgaOptions options, Diagnostics *diagnostics) {
    Bga *bga = g_new0(Bga, 1);
    bga->options = options;
    bga->loader = bga_loader_new(video);
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        bga->channels[channel] = g_array_new(FALSE, FALSE, sizeof(Showing));

    g_auto(PictureFiles) files = find_pictures(chart, options.stills_only);
    report_missing(&files, chart, diagnostics);
    bga->stage_file = add_still(bga, files.stills[STILL_STAGE_FILE]);
    bga->banner = add_still(bga, files.stills[STILL_BANNER]);
    bga->back = add_still(bga, files.stills[STILL_BACK]);
    if (!options.stills_only)
        add_animation(bga, chart, files.animation);
    return bga;
}

void bga_free(Bga *bga) {
    if (!bga)
        return;
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        g_array_unref(bga->channels[channel]);
    bga_loader_free(bga->loader);
    g_free(bga);
}

double bga_load(Bga *bga, Diagnostics *diagnostics) {
    double loaded = bga_loader_poll(bga->loader, bga->options.waits);
    if (loaded >= 1)
        bga_loader_report_failures(bga->loader, diagnostics);
    return loaded;
}

static SkinPicture picture_of(const BgaImage *image) {
    return image ? image->picture : (SkinPicture){0};
}

static SkinPicture show_channel(const Bga *bga, const GArray *showings, double time_s) {
    if (showings->len == 0)
        return (SkinPicture){0};
    size_t started = sorted_count_not_after(&g_array_index(showings, Showing, 0).time_s,
                                            sizeof(Showing), showings->len, time_s);
    // Before the first event its video is told the time too, so its first frames are ready.
    const Showing *showing = &g_array_index(showings, Showing, MAX(started, 1) - 1);
    if (showing->image && showing->image->movie)
        movie_show(showing->image->movie, time_s - showing->time_s, bga->options.waits);
    return picture_of(started > 0 ? showing->image : NULL);
}

BgaFrame bga_frame(Bga *bga, int64_t time_us) {
    BgaFrame frame = {.stage_file = picture_of(bga->stage_file),
                      .banner = picture_of(bga->banner),
                      .back = picture_of(bga->back),
                      .has_animation = bga->has_animation};
    const BgaImage *stills[] = {bga->stage_file, bga->back, bga->banner};
    for (size_t i = 0; i < G_N_ELEMENTS(stills) && !frame.palette.is_found; i++)
        frame.palette = stills[i] ? stills[i]->palette : frame.palette;
    for (int channel = 0; channel < CHART_PICTURE_CHANNEL_COUNT; channel++)
        frame.channels[channel] = show_channel(bga, bga->channels[channel], us_to_seconds(time_us));
    return frame;
}
