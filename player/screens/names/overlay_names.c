#include "screens/names/overlay_names.h"

static const SkinName NOTICE_FIELDS[NOTICE_FIELD_COUNT] = {
    [NOTICE_TEXT] = {SKIN_TEXT, "text", .doc = "One line of a message."},
    [NOTICE_PROBLEM] = {SKIN_FLAG, "problem", .doc = "Something is wrong."},
    [NOTICE_SHOWN] = {SKIN_TIMER, "shown", .doc = "Since it appeared."},
    [NOTICE_SECONDS_LEFT] = {SKIN_NUMBER, "seconds_left", .doc = "Until it goes."},
};

static const SkinName NAMES[OVERLAY_NAME_COUNT] = {
    SKIN_COMMON_NAMES,
    [OVERLAY_NOTICES] = {SKIN_LIST, "notices", .doc = "Up to four lines of messages, oldest first.",
                         .fields = NOTICE_FIELDS, .field_count = NOTICE_FIELD_COUNT},
    [OVERLAY_FIGURES] = {SKIN_FLAG, "figures", .doc = "F3 has turned the figures below on."},
    [OVERLAY_FRAME_MS] = {SKIN_NUMBER, "frame_ms", .doc = "The mean of the last 120 frame times."},
    [OVERLAY_WORST_FRAME_MS] = {SKIN_NUMBER, "worst_frame_ms", .doc = "The longest of them."},
    [OVERLAY_FRAME_TIMES] = {SKIN_SERIES, "frame_times", .doc = "All of them."},
    [OVERLAY_DRAW_CALLS] = {SKIN_NUMBER, "draw_calls", .doc = "Of the screen under the overlay."},
    [OVERLAY_DEVICE] = {SKIN_TEXT, "device", .doc = "The audio device; empty without one."},
    [OVERLAY_LATENCY_MS] = {SKIN_NUMBER, "latency_ms", .doc = "From the mixer to the speaker."},
    [OVERLAY_UNDERRUNS] = {SKIN_NUMBER, "underruns", .doc = "How often the device has run dry."},
    [OVERLAY_VOICES] = {SKIN_NUMBER, "voices", .doc = "Sounds that are playing."},
    [OVERLAY_BULLETS] = {SKIN_NUMBER, "bullets", .doc = "Bullets on the shmup's field."},
};

const SkinScene overlay_names = {
    .name = "overlay",
    .doc = "Drawn over every screen: messages and performance figures.",
    .names = NAMES,
    .name_count = OVERLAY_NAME_COUNT,
};
