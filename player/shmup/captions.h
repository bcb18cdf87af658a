// The words that a stage shows over its field. They change nothing in a run.
#pragma once

#include "shmup/view.h"

typedef enum {
    CAPTION_ALWAYS,
    CAPTION_WHEN_CHARGED,
    CAPTION_IN_OVERDRIVE,
    CAPTION_WHEN_BROKEN,
    CAPTION_TIME_COUNT,
} CaptionTime;

// The controls that a caption can name.
typedef enum {
    CAPTION_MOVE,
    CAPTION_FIRE,
    CAPTION_STRIKE,
    CAPTION_FOCUS,
    CAPTION_BOMB,
    CAPTION_PAUSE,
    CAPTION_KEY_COUNT,
} CaptionKey;

// All zeros is none.
typedef struct {
    const char *title, *text; // the stage's, with no key filled in; either may be NULL
    double progress;          // 0 to 1 through its beats
} Caption;

// The first of the stage's captions that fits this view, in the first of `languages` that it has.
// Those are named as g_get_language_names() does, and end with NULL.
Caption caption_for_view(const StagePlan *plan, const ShmupView *view,
                         const char *const *languages);

// `text` with each "{fire}" and the like replaced. The caller frees it.
char *caption_name_keys(const char *text, const char *const labels[CAPTION_KEY_COUNT]);

// The first word in braces that is no control's name, to be freed; or NULL.
char *caption_unknown_key(const char *text);
