#include "app/overlay.h"

#include "app/screen_skin.h"

// clang-format off
#define NOTICE_FIELDS(NAME, ARRAY) \
    NAME(NOTICE_TEXT, SKIN_TEXT, "text", "One line of a message.") \
    NAME(NOTICE_PROBLEM, SKIN_FLAG, "problem", "The message says that something is wrong.") \
    NAME(NOTICE_SHOWN, SKIN_TIMER, "shown", "Since the message appeared.") \
    NAME(NOTICE_SECONDS_LEFT, SKIN_NUMBER, "seconds_left", "Seconds until the message goes.")

#define OVERLAY_NAMES(NAME, ARRAY) \
    NAME(OVERLAY_NOTICES, SKIN_LIST, "notices", "Up to four lines of messages, oldest first.", SKIN_FIELDS(NOTICE_TABLE)) \
    NAME(OVERLAY_FIGURES, SKIN_FLAG, "figures", "F3 has turned the performance figures on.") \
    NAME(OVERLAY_FRAME_MS, SKIN_NUMBER, "frame_ms", "The mean of the last 120 frame times.") \
    NAME(OVERLAY_WORST_FRAME_MS, SKIN_NUMBER, "worst_frame_ms", "The longest of the last 120 frame times.") \
    NAME(OVERLAY_FRAME_TIMES, SKIN_SERIES, "frame_times", "The last 120 frame times, in milliseconds.") \
    NAME(OVERLAY_DRAW_CALLS, SKIN_NUMBER, "draw_calls", "The draw calls of the screen under the overlay.") \
    NAME(OVERLAY_DEVICE, SKIN_TEXT, "device", "The audio device; empty without one.") \
    NAME(OVERLAY_LATENCY_MS, SKIN_NUMBER, "latency_ms", "How long sound takes from the mixer to the speaker.") \
    NAME(OVERLAY_UNDERRUNS, SKIN_NUMBER, "underruns", "How often the audio device has run dry.") \
    NAME(OVERLAY_VOICES, SKIN_NUMBER, "voices", "Sounds that are playing.") \
    NAME(OVERLAY_BULLETS, SKIN_NUMBER, "bullets", "Bullets on the shmup's field.")
// clang-format on

SKIN_ENUM(NOTICE_FIELDS, 0, NOTICE_FIELD_COUNT);
SKIN_ENUM(OVERLAY_NAMES, SKIN_FIRST_NAME, OVERLAY_NAME_COUNT);
static const SkinName NOTICE_TABLE[NOTICE_FIELD_COUNT] = {SKIN_TABLE(NOTICE_FIELDS)};
static const SkinName NAMES[OVERLAY_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(OVERLAY_NAMES)};

const SkinScene overlay_names = {
    .name = "overlay",
    .doc = "Drawn over every screen: messages and performance figures.",
    .names = NAMES,
    .name_count = OVERLAY_NAME_COUNT,
};

enum { MOST_NOTICES = 4, FRAMES_KEPT = 120, LINE_CELLS = 100 };
static const double NOTICE_S = 4, PROBLEM_S = 9;

typedef struct {
    char *text;
    bool is_problem;
    int64_t shown_us; // NOT_YET until it is first drawn
} Notice;

struct Overlay {
    App *app;
    ScreenSkin *skin; // loaded when there is first something to show
    DrawList *list;
    GPtrArray *notices;
    bool shows_figures;
    size_t bullets;
    int64_t previous_frame_us;
    float frame_ms[FRAMES_KEPT]; // the oldest first
};

static void notice_free(void *pointer) {
    Notice *notice = pointer;
    g_free(notice->text);
    g_free(notice);
}

Overlay *overlay_new(App *app) {
    Overlay *overlay = g_new0(Overlay, 1);
    overlay->app = app;
    overlay->list = draw_list_new();
    overlay->notices = g_ptr_array_new_with_free_func(notice_free);
    return overlay;
}

void overlay_free(Overlay *overlay) {
    screen_skin_free(overlay->skin);
    draw_list_free(overlay->list);
    g_ptr_array_unref(overlay->notices);
    g_free(overlay);
}

// The end of the first line of `text`: at a space if there is one near enough.
static const char *line_end(const char *text) {
    const char *last_space = NULL;
    for (int cells = 0; *text; text = g_utf8_next_char(text)) {
        cells += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
        if (*text == ' ' && cells > LINE_CELLS / 2)
            last_space = text;
        if (cells > LINE_CELLS)
            return last_space ? last_space : text;
    }
    return text;
}

void overlay_add_notice(Overlay *overlay, const char *message, bool is_problem) {
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(message, -1), "\r\n\t", ' ');
    const char *rest = valid;
    for (int lines = 0; *rest && lines < MOST_NOTICES; lines++) {
        const char *end = line_end(rest);
        Notice *notice = g_new0(Notice, 1);
        notice->text = g_strstrip(g_strndup(rest, (size_t)(end - rest)));
        notice->is_problem = is_problem;
        notice->shown_us = NOT_YET;
        g_ptr_array_add(overlay->notices, notice);
        rest = end;
    }
    while (overlay->notices->len > MOST_NOTICES)
        g_ptr_array_remove_index(overlay->notices, 0);
}

void overlay_withdraw_notice(Overlay *overlay, const char *message) {
    for (guint i = overlay->notices->len; i-- > 0;) {
        const Notice *notice = overlay->notices->pdata[i];
        if (g_str_equal(notice->text, message))
            g_ptr_array_remove_index(overlay->notices, i);
    }
}

void overlay_toggle_figures(Overlay *overlay) {
    overlay->shows_figures = !overlay->shows_figures;
}

void overlay_count_bullets(Overlay *overlay, size_t count) {
    overlay->bullets = count;
}

static double seconds_left(const Overlay *overlay, const Notice *notice) {
    return (notice->is_problem ? PROBLEM_S : NOTICE_S) -
           app_seconds_since(overlay->app, notice->shown_us);
}

static void expire_notices(Overlay *overlay) {
    for (guint i = overlay->notices->len; i-- > 0;) {
        Notice *notice = overlay->notices->pdata[i];
        if (notice->shown_us == NOT_YET)
            notice->shown_us = app_time_us(overlay->app);
        if (seconds_left(overlay, notice) <= 0)
            g_ptr_array_remove_index(overlay->notices, i);
    }
}

static void fill_notice(void *data, int row, SkinValue *fields) {
    const Overlay *overlay = data;
    const Notice *notice = overlay->notices->pdata[row];
    fields[NOTICE_TEXT].text = notice->text;
    fields[NOTICE_PROBLEM].on = notice->is_problem;
    fields[NOTICE_SHOWN] = app_timer(overlay->app, notice->shown_us);
    fields[NOTICE_SECONDS_LEFT].number = seconds_left(overlay, notice);
}

static void record_frame(Overlay *overlay) {
    int64_t now_us = app_time_us(overlay->app);
    memmove(overlay->frame_ms, overlay->frame_ms + 1, sizeof overlay->frame_ms - sizeof(float));
    if (overlay->previous_frame_us != 0)
        overlay->frame_ms[FRAMES_KEPT - 1] = (float)(now_us - overlay->previous_frame_us) / 1000;
    overlay->previous_frame_us = now_us;
}

static void fill_figures(const Overlay *overlay, SkinValue *values) {
    float sum_ms = 0, worst_ms = 0;
    int frames = 0;
    for (int i = 0; i < FRAMES_KEPT; i++) {
        sum_ms += overlay->frame_ms[i];
        worst_ms = MAX(worst_ms, overlay->frame_ms[i]);
        frames += overlay->frame_ms[i] > 0;
    }
    SpeakerStatus audio = speaker_status(app_speaker(overlay->app));
    values[OVERLAY_FIGURES].on = true;
    values[OVERLAY_FRAME_MS].number = sum_ms / (float)MAX(frames, 1);
    values[OVERLAY_WORST_FRAME_MS].number = worst_ms;
    values[OVERLAY_FRAME_TIMES].series =
        (SkinSeries){.values = overlay->frame_ms, .count = FRAMES_KEPT, .max = MAX(worst_ms, 1)};
    values[OVERLAY_DRAW_CALLS].number = video_stats(app_video(overlay->app)).draw_calls;
    values[OVERLAY_DEVICE].text = audio.device;
    values[OVERLAY_LATENCY_MS].number = audio.latency_ms;
    values[OVERLAY_UNDERRUNS].number = audio.underruns;
    values[OVERLAY_VOICES].number = audio.voices;
    values[OVERLAY_BULLETS].number = (double)overlay->bullets;
}

bool overlay_is_blank(const Overlay *overlay) {
    return overlay->notices->len == 0 && !overlay->shows_figures;
}

const DrawList *overlay_draw(Overlay *overlay) {
    record_frame(overlay);
    if (overlay_is_blank(overlay))
        return NULL;
    if (!overlay->skin)
        overlay->skin = screen_skin_new(overlay->app, &overlay_names, MODE_7K);
    expire_notices(overlay);

    SkinValue values[OVERLAY_NAME_COUNT] = {0};
    values[OVERLAY_NOTICES].list = (SkinList){.count = (int)overlay->notices->len,
                                              .selected = -1,
                                              .fill_row = fill_notice,
                                              .data = overlay};
    if (overlay->shows_figures)
        fill_figures(overlay, values);
    overlay->bullets = 0;
    screen_skin_draw(overlay->skin, &(SkinState){.values = values}, overlay->list);
    return overlay->list;
}
