// The names that a skin may use in the overlay. The table says what each means.
#pragma once

#include "skin/scene.h"

enum {
    OVERLAY_NOTICES = SKIN_FIRST_NAME,
    OVERLAY_FIGURES,
    OVERLAY_FRAME_MS,
    OVERLAY_WORST_FRAME_MS,
    OVERLAY_FRAME_TIMES,
    OVERLAY_DRAW_CALLS,
    OVERLAY_DEVICE,
    OVERLAY_LATENCY_MS,
    OVERLAY_UNDERRUNS,
    OVERLAY_VOICES,
    OVERLAY_BULLETS,
    OVERLAY_NAME_COUNT,
};

enum { NOTICE_TEXT, NOTICE_PROBLEM, NOTICE_SHOWN, NOTICE_SECONDS_LEFT, NOTICE_FIELD_COUNT };

extern const SkinScene overlay_names;
