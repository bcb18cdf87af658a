#include "screens/select/banners.h"

#include "base/file_finder.h"
#include "base/job_queue.h"
#include "chart/chart_files.h"
#include "video/gallery.h"

enum { MOST_KEPT = 128, LONGEST_SIDE = 600 };

typedef struct {
    char *chart_path; // NULL while the place is free
    SkinPicture picture;
    int64_t used_in; // a frame's number
} Banner;

struct Banners {
    App *app;
    Gallery *gallery;
    JobQueue *worker;
    Banner kept[MOST_KEPT];
    int64_t frame;

    // The one that is being read, or NULL.
    Banner *coming;
    char *coming_name;
    Picture *coming_picture;
};

static void read_banner(void *data) {
    Banners *banners = data;
    g_autofree char *path = file_find_beside(banners->coming->chart_path, banners->coming_name,
                                             CHART_PICTURE_EXTENSIONS);
    if (path)
        banners->coming_picture =
            picture_load_on_worker(path, &(PictureOptions){.max_side = LONGEST_SIDE}, NULL);
}

static void take_banner(void *data) {
    Banners *banners = data;
    if (banners->coming_picture)
        banners->coming->picture =
            gallery_add(banners->gallery, g_steal_pointer(&banners->coming_picture));
    banners->coming = NULL;
    g_clear_pointer(&banners->coming_name, g_free);
}

static void start_reading(Banners *banners, Banner *place, const LibraryChart *chart) {
    if (place->picture.id != 0)
        gallery_remove(banners->gallery, place->picture.id);
    g_free(place->chart_path);
    *place = (Banner){g_strdup(chart->path), .used_in = banners->frame};
    banners->coming = place;
    banners->coming_name = g_strdup(chart->banner);
    job_queue_add(banners->worker, read_banner, take_banner, banners);
}

SkinPicture banners_get(Banners *banners, const LibraryChart *chart) {
    if (!*chart->banner || !chart->is_available)
        return (SkinPicture){0};
    Banner *oldest = banners->kept;
    for (Banner *each = banners->kept; each < banners->kept + MOST_KEPT; each++) {
        if (g_strcmp0(each->chart_path, chart->path) == 0) {
            each->used_in = banners->frame;
            return each->picture;
        }
        oldest = each->used_in < oldest->used_in ? each : oldest;
    }
    // One that was in view a frame ago may be yet to come in this one.
    if (!banners->coming && (!oldest->chart_path || oldest->used_in < banners->frame - 1))
        start_reading(banners, oldest, chart);
    return (SkinPicture){0};
}

void banners_begin_frame(Banners *banners) {
    banners->frame++;
    job_queue_poll(banners->worker, app_is_headless(banners->app));
}

Banners *banners_new(App *app) {
    Banners *banners = g_new0(Banners, 1);
    banners->app = app;
    banners->gallery = gallery_new(app_video(app));
    banners->worker = job_queue_new("banners", JOBS_LOW_PRIORITY);
    return banners;
}

void banners_free(Banners *banners) {
    job_queue_free(banners->worker);
    for (int i = 0; i < MOST_KEPT; i++)
        g_free(banners->kept[i].chart_path);
    gallery_free(banners->gallery);
    g_free(banners);
}
