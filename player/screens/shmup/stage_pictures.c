#include "screens/shmup/stage_pictures.h"

#include "base/job_queue.h"

#include <stdatomic.h>

// Over twice the field's height, and what bounds the memory of a stage's pictures.
enum { LONGEST_SIDE = 1024 };

typedef struct {
    StagePictures *owner;
    char *path;
    Picture *decoded;
    GError *error;
    SkinPicture picture;
    DrawCell cell;
} OwnPicture;

struct StagePictures {
    Gallery *gallery;
    JobQueue *jobs;
    atomic_bool is_cancelled;
    Diagnostics *diagnostics; // during a poll
    OwnPicture items[LIMIT_STAGE_PICTURES];
};

static void decode(void *data) {
    OwnPicture *own = data;
    const PictureOptions options = {.max_side = LONGEST_SIDE};
    if (!own->owner->is_cancelled)
        own->decoded = picture_load_on_worker(own->path, &options, &own->error);
}

static void take_in(void *data) {
    OwnPicture *own = data;
    if (own->decoded && !own->owner->is_cancelled)
        own->picture = gallery_add(own->owner->gallery, g_steal_pointer(&own->decoded));
    const DrawRect whole = {0, 0, own->picture.width, own->picture.height};
    own->cell = (DrawCell){.from = whole, .width = whole.w, .height = whole.h};
    if (own->error)
        diagnostics_warn(own->owner->diagnostics, (Place){.file = own->path}, "%s",
                         own->error->message);
    g_clear_pointer(&own->decoded, picture_free);
    g_clear_pointer(&own->path, g_free);
    g_clear_error(&own->error);
}

StagePictures *stage_pictures_new(Video *video, const Stage *stage) {
    const StageInfo *info = stage_info(stage);
    StagePictures *pictures = g_new0(StagePictures, 1);
    pictures->gallery = gallery_new(video);
    pictures->jobs = job_queue_new("stage pictures", JOBS_LOW_PRIORITY);
    for (size_t i = 0; i < info->picture_count; i++) {
        pictures->items[i] = (OwnPicture){pictures, .path = g_strdup(info->pictures[i].path)};
        if (info->pictures[i].path)
            job_queue_add(pictures->jobs, decode, take_in, &pictures->items[i]);
    }
    return pictures;
}

void stage_pictures_free(StagePictures *pictures) {
    if (!pictures)
        return;
    pictures->is_cancelled = true;
    job_queue_free(pictures->jobs);
    gallery_free(pictures->gallery);
    g_free(pictures);
}

void stage_pictures_poll(StagePictures *pictures, bool wait, Diagnostics *diagnostics) {
    pictures->diagnostics = diagnostics;
    job_queue_poll(pictures->jobs, wait);
    pictures->diagnostics = NULL;
}

const SkinPicture *stage_pictures_find(const StagePictures *pictures, Art art) {
    if (!pictures || art < ART_COUNT || !pictures->items[art - ART_COUNT].picture.id)
        return NULL;
    return &pictures->items[art - ART_COUNT].picture;
}

const DrawCell *stage_pictures_cell(const StagePictures *pictures, Art art) {
    return &pictures->items[art - ART_COUNT].cell;
}
